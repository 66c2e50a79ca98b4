// Three forms side by side, one operation to a line.

import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { html, mathml, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { fixed } from "../shared/ui/numbers.js";
import { inType, table } from "./parts/float-types.js";

/** @typedef {import("../shared/net/api.js").ReplyOf<"stability/trace">["forms"][string]} Form */

export { controls, page, table } from "./parts/float-types.js";
export const parts = ["forms"];

const HEADINGS = {
  cross_entropy: [
    [t("Plain"), "−y ln σ − (1−y) ln(1−σ)"],
    [t("Simplified"), "z − yz + ln(1+e^{−z})"],
    [t("Safe"), "max(z,0) − yz + log1p(e^{−|z|})"],
  ],
  sigmoid: [
    [t("Plain"), "1/(1+e^{−z})"],
    [t("Mirror"), "e^{z}/(1+e^{z})"],
    [t("Safe"), "e^{min(z,0)}/(1+e^{−|z|})"],
  ],
};

/** @param {string} formula @returns {Element[]} */
const typeset = (formula) =>
  [...formula.matchAll(/e\^\{(.*?)\}| ?ln ?|log1p|max|min|\S/g)].map(([token, power]) => {
    if (power)
      return mathml("msup", {}, mathml("mi", {}, "e"), mathml("mrow", {}, ...typeset(power)));
    if (/[\p{L}|/]/u.test(token)) return mathml("mi", {}, token.replaceAll(" ", "\u2009"));
    return mathml(/\d/.test(token) ? "mn" : "mo", { stretchy: "false" }, token);
  });

/** @param {Form} form @param {number} most digits that the type has */
function verdict(form, most) {
  const digits = { digits: fixed(form.digits, 1), most: fixed(most, 1) };
  return {
    nan: t("NaN: one such row makes the whole mean NaN."),
    infinite: t("Infinite, though the true value is finite."),
    wrong: t("Finite but wrong: only {digits} of its {most} digits are correct.", digits),
    tiny: t("The error is tiny. The true value is too small for this type to hold in full."),
    imprecise: t(
      "The error is small, but only {digits} of the result's {most} digits are correct.",
      digits,
    ),
    right: t("Right: {digits} of its {most} digits are correct.", digits),
  }[form.verdict];
}

/** @param {string[]} heading @param {Form} form @param {number} most @param {Parameters<typeof inType>[1]} dtype */
function panelOf([title, formula], form, most, dtype) {
  const first = form.steps.findIndex((step) => step.fault);
  const tone = ["right", "tiny"].includes(form.verdict) ? "harmless" : "broken";
  const rows = form.steps.flatMap(({ operation, value, fault }, at) => {
    const mark = { class: at === first && tone };
    const cells = [html("th", { scope: "row" }, operation), html("td", {}, inType(value, dtype))];
    const row = html("tr", mark, ...cells);
    if (at !== first || !fault) return [row];
    const why = tone === "broken" ? fault.msg : `${fault.msg} ${t("Here that does no harm.")}`;
    return [row, html("tr", { class: `${tone} why` }, html("td", { colspan: 2 }, why))];
  });
  return html(
    "section",
    { class: tone === "broken" ? "panel form spoilt" : "panel form" },
    html(
      "div",
      { class: "row spread" },
      html("h2", {}, title),
      mathml("math", {}, ...typeset(formula)),
    ),
    html("table", { class: "result" }, html("tbody", {}, ...rows)),
    html("p", { class: "verdict result" }, verdict(form, most)),
  );
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const forms = html("div", {
    class: "forms",
    "data-control": "forms",
    "data-title": t("The three forms"),
  });
  const story = html("p", { class: "story" });
  const log1p = html(
    "p",
    { class: "hint" },
    t(
      "log1p(t) is ln(1 + t), computed without first adding the 1, which would round a tiny t away.",
    ),
  );
  element.append(forms, story, log1p);

  new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: ({ function: name, logit, label, dtype }) =>
      post("stability/trace", { function: name, logit, label, dtype }),
    show(reply, { function: name, dtype }) {
      log1p.hidden = name === "sigmoid";
      forms.dataset.function = name;
      forms.replaceChildren(
        ...Object.values(reply.forms).map((form, at) =>
          panelOf(HEADINGS[name][at], form, reply.most_digits, dtype),
        ),
      );
      const values = {
        dtype,
        logit: inType(reply.logit, dtype),
        exact: inType(reply.exact, "float64"),
      };
      setText(
        story,
        t(
          "In {dtype} the logit is {logit}. The true result, rounded to float64, is {exact}.",
          values,
        ),
      );
    },
  });
}
