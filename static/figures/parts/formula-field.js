// The field in which a loss is typed. It typesets the formula and its derivative at each key, and
// only one that the engine has accepted enters the state, so half a formula breaks no chart.

import { newest, onlyRefusal, post, Refusal } from "../../shared/net/api.js";
import { currentAction } from "../../shared/state/actions.js";
import { text } from "../../shared/state/schema.js";
import { bind } from "../../shared/ui/controls.js";
import { html, mathml, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";

/** The formula is empty until one is typed. @satisfies {import("../../shared/state/store.js").Table} */
export const table = { formula: ["", text(1000)] };

/** Formulas to start from. */
export const STARTERS = {
  focal: { name: t("Focal"), formula: "sigmoid(-m)^2 * log(1 + e^-m)" },
  exponential: { name: t("Exponential"), formula: "e^-m" },
  absolute: { name: t("Absolute error"), formula: "abs(p - y)" },
  squared: { name: t("Squared error, linear output"), formula: "(z - (2y - 1))^2" },
  textbook: { name: t("Cross-entropy"), formula: "-y log(p) - (1 - y) log(1 - p)" },
};

/** @param {string} markup the engine's, which holds none of the typed text @param {Node} name */
function equation(markup, name) {
  const { children } = new DOMParser().parseFromString(markup, "text/xml").documentElement;
  return mathml("math", { displaystyle: "true" }, name, mathml("mo", {}, "="), ...children);
}

/** @param {string} letter */
const partial = (letter) => mathml("mrow", {}, mathml("mo", {}, "∂"), mathml("mi", {}, letter));

/** The text with the character at fault marked. @param {string} typed @param {number} at */
const pointingAt = (typed, at) =>
  html(
    "code",
    {},
    typed.slice(Math.max(0, at - 30), at),
    html("mark", {}, [...typed.slice(at)][0] ?? " "),
    [...typed.slice(at)].slice(1, 12).join(""),
  );

/** @type {import("../../shared/ui/fields.js").Control} */
export function formulaField(store, key) {
  let draft = store.state[key];
  const input = html("textarea", {
    rows: 1,
    "aria-label": t("Your loss"),
    placeholder: t("Type a loss, such as max(0, 1 - m)"),
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && event.preventDefault(),
  });
  const typeset = html("div", { class: "typeset" });
  const remark = html("p", { class: "story", role: "status" });
  const problem = html("p", { class: "problem", role: "status", "data-passing": true });

  const check = newest(async (isLate) => {
    const formula = draft;
    const reply = formula.trim()
      ? await post("loss/formula", { formula, logits: [0], labels: [1] }).catch(onlyRefusal)
      : null;
    if (isLate()) return;
    const isRefused = reply instanceof Refusal;
    input.ariaInvalid = isRefused ? "true" : null;
    typeset.classList.toggle("earlier", isRefused);
    if (isRefused) {
      const at = Number(reply.location[reply.location.length - 1]);
      return problem.replaceChildren(pointingAt(formula, at), " ", reply.message);
    }
    problem.replaceChildren();
    setText(remark, reply?.remark?.msg ?? "");
    const equations = reply && [
      equation(reply.formula_mathml, mathml("mi", {}, "L")),
      equation(reply.derivative_mathml, mathml("mfrac", {}, partial("L"), partial("z"))),
    ];
    // A long one scrolls, which the keyboard must be able to do too.
    typeset.replaceChildren(...(equations ?? []).map((one) => html("div", { tabindex: 0 }, one)));
    const accepted = reply ? formula : "";
    if (accepted !== store.state[key]) store.set({ [key]: accepted });
  });

  /** @param {string} typed */
  function set(typed) {
    // The state changes only later, and should then count as this action for Undo.
    currentAction();
    draft = typed;
    check();
  }
  const refresh = bind(input, { get: () => draft, set });
  store.watch([key], (state) => {
    draft = state[key];
    refresh();
    check();
  });

  const starters = Object.values(STARTERS).map(({ name, formula }) => {
    const onclick = () => {
      set(formula);
      refresh();
    };
    return html("button", { type: "button", class: "quiet", onclick }, name);
  });
  return html(
    "div",
    { class: "stack formula-field", "data-control": key },
    input,
    problem,
    html(
      "p",
      { class: "hint" },
      t("Use the logit z, the label y, p = σ(z) and the margin m = (2y − 1) z."),
    ),
    typeset,
    remark,
    html(
      "div",
      { class: "row starters" },
      html("span", { class: "hint" }, t("Start from")),
      ...starters,
    ),
  );
}
