// The field in which a loss is typed. It typesets the formula and its derivative at each key, and
// only one that the engine has accepted enters the state, so half a formula breaks no chart.

import { newest, onlyRefusal, Refusal, remembering } from "../../shared/net/api.js";
import { PATIENCE_MILLISECONDS } from "../../shared/net/view.js";
import { currentAction, endSpell } from "../../shared/state/actions.js";
import { text } from "../../shared/state/schema.js";
import { bind, finished } from "../../shared/ui/controls.js";
import { html, mathml, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp } from "../../shared/ui/numbers.js";
import { markOutdated } from "../../shared/ui/outdated.js";

// Half a formula is no mistake yet, so a refusal waits for a pause in the typing.
const PAUSE_MILLISECONDS = 600;
// As many as fit on a line on a phone.
const LINE_CHARACTERS = 34;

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
  // A browser breaks no line inside a formula, so each term and factor is one.
  const terms = [[name, mathml("mo", {}, "=")]];
  for (const part of [...children]) {
    if (part.matches("mo:not([form])")) terms.push([mathml("mi")]);
    terms[terms.length - 1].push(part);
  }
  // A long one scrolls, which the keyboard must be able to do too.
  const maths = terms.map((term) => mathml("math", { displaystyle: "true" }, ...term));
  return html("div", { tabindex: 0 }, ...maths);
}

/** @param {string} letter */
const partial = (letter) => mathml("mrow", {}, mathml("mo", {}, "∂"), mathml("mi", {}, letter));

/** Why a text is refused, with the character at fault marked. @param {string} typed @param {Refusal} refusal */
function explained(typed, { location, message }) {
  const at = location[location.length - 1];
  if (typeof at !== "number") return [message];
  // The engine counts code points.
  const characters = [...typed];
  const part = (/** @type {number} */ from, /** @type {number} */ to) =>
    characters.slice(Math.max(0, from), to).join("");
  const fault = characters[at] ?? " ";
  return [
    html("code", {}, part(at - 22, at), html("mark", {}, fault), part(at + 1, at + 10)),
    /\p{Script=Hangul}/u.test(fault)
      ? t("This is a Korean letter. Switch the keyboard to English.")
      : message,
  ];
}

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
    enterkeyhint: "done",
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter" || event.isComposing) return;
      // A finished formula is one step to undo.
      event.preventDefault();
      finished.add(input);
      endSpell();
    },
  });
  const typeset = html("div", { class: "typeset result" });
  const remark = html("p", { class: "warning result", role: "status" });
  const problem = html("p", { class: "problem", role: "status", "data-passing": true });

  const read = remembering("loss/formula");
  let timer = 0;

  const check = newest(async (isLate) => {
    const formula = draft;
    clearTimeout(timer);
    timer = setTimeout(() => markOutdated(element, "waiting", element), PATIENCE_MILLISECONDS);
    const reply = formula.trim()
      ? await read({ formula, logits: [0], labels: [1] }).catch(onlyRefusal)
      : null;
    if (isLate()) return;
    clearTimeout(timer);
    markOutdated(element, null, element);
    // The state keeps its last formula, so nothing but the typesetting is out of date.
    element.classList.toggle("refused", reply instanceof Refusal);
    if (reply instanceof Refusal) {
      const complain = () => {
        input.ariaInvalid = "true";
        problem.replaceChildren(...explained(formula, reply));
      };
      timer = setTimeout(complain, problem.hasChildNodes() ? 0 : PAUSE_MILLISECONDS);
      return;
    }
    input.ariaInvalid = null;
    problem.replaceChildren();
    setText(remark, reply?.remark?.msg ?? "");
    const equations = reply && [
      equation(reply.formula_mathml, mathml("mi", {}, "L")),
      equation(reply.derivative_mathml, mathml("mfrac", {}, partial("L"), partial("z"))),
    ];
    typeset.replaceChildren(...(equations ?? []));
    const accepted = reply ? formula : "";
    if (accepted !== store.state[key]) store.set({ [key]: accepted });
  });

  /** @param {string} typed */
  function show(typed) {
    draft = typed;
    input.rows = clamp(Math.ceil(typed.length / LINE_CHARACTERS), 1, 6);
    refresh();
    check();
  }

  /** @param {string} typed */
  function set(typed) {
    // The state changes only later, and should then count as this action for Undo.
    currentAction();
    show(typed);
  }
  const refresh = bind(input, { get: () => draft, set });

  const starters = Object.values(STARTERS).map(({ name, formula }) =>
    html("button", { type: "button", onclick: () => set(formula) }, name),
  );
  const element = html(
    "div",
    { class: "stack formula-field", "data-control": key },
    input,
    html(
      "p",
      { class: "hint" },
      t("Use the logit z, the label y (0 or 1), p = σ(z) and the margin m = (2y − 1) z."),
    ),
    // These stay above what comes and goes, so that they do not move under the hand.
    html(
      "div",
      { class: "row starters" },
      html("span", { class: "hint" }, t("Start from")),
      ...starters,
    ),
    problem,
    typeset,
    remark,
  );
  store.watch([key], (state) => show(state[key]));
  // Undo or another example also drops a text that was never accepted.
  store.onJump(() => show(store.state[key]));
  return element;
}
