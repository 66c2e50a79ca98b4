// Three forms side by side, one operation to a line.

import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { disable } from "../../shared/ui/controls.js";
import { fillSlots, html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { fixed, plain, precise } from "../../shared/ui/numbers.js";

// Digits to print: one more than each type holds, so that its rounding shows.
const SHOWN_DIGITS = { float16: 5, bfloat16: 4, float32: 8, float64: 16 };

/** @param {number} value @param {string} dtype */
export const inType = (value, dtype) =>
  Number.isSafeInteger(value) ? plain(value) : precise(value, SHOWN_DIGITS[dtype]);

/** @param {any} form @param {number} most digits that the type has */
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

/** @param {Element} panel @param {any} form @param {number} most @param {string} dtype */
function showForm(panel, form, most, dtype) {
  const first = form.steps.findIndex((step) => step.fault);
  const tone = ["right", "tiny"].includes(form.verdict) ? "harmless" : "broken";
  const rows = form.steps.flatMap(({ operation, value, fault }, at) => {
    const mark = { class: at === first && tone };
    const cells = [html("th", { scope: "row" }, operation), html("td", {}, inType(value, dtype))];
    const row = html("tr", mark, ...cells);
    if (at !== first) return [row];
    const why = tone === "broken" ? fault.msg : `${fault.msg} ${t("Here that does no harm.")}`;
    return [row, html("tr", { class: `${tone} why` }, html("td", { colspan: 2 }, why))];
  });
  panel.querySelector("tbody").replaceChildren(...rows);
  panel.classList.toggle("spoilt", tone === "broken");
  setText(panel.querySelector(".verdict"), verdict(form, most));
}

/** @param {import("../../shared/state/store.js").Store} store */
export function startForms(store) {
  const panels = document.querySelectorAll(".form");
  store.watch(["function", "view"], (state) =>
    disable("label", state.function === "sigmoid" && state.view === "break"),
  );
  new View(store, {
    tabs: ["break"],
    keys: ["function", "logit", "label", "dtype"],
    ask: ({ function: name, logit, label, dtype }) =>
      post("stability/trace", { function: name, logit, label, dtype }),
    show,
  });

  /** @param {any} reply of /stability/trace @param {import("../../shared/state/store.js").State} state */
  function show(reply, { dtype }) {
    for (const [at, form] of Object.values(reply.forms).entries())
      showForm(panels[at], form, reply.most_digits, dtype);
    fillSlots({
      story: t(
        "In {dtype} the logit is {logit}. The true result, rounded to float64, is {exact}.",
        {
          dtype,
          logit: inType(reply.logit, dtype),
          exact: inType(reply.exact, "float64"),
        },
      ),
    });
  }
}
