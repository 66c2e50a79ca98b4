// Each loss's gradient as the product of the chain rule's factors.

import { View } from "../shared/net/view.js";
import { fillSlots, html, mathml } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES } from "../shared/ui/losses.js";
import { chainSlots } from "./parts/chain-slots.js";
import { KEYS, lossesOf } from "./parts/chosen-losses.js";
import { askExample, table } from "./parts/one-example.js";

export { controls, page, table } from "./parts/one-example.js";
/** @type {string[]} */
export const parts = [];

/** A loss's derivative by the output and by the logit. A slash makes a fraction.
 * @type {Record<string, {byOutput: string, byLogit: string, byWeight: string, cancels?: boolean}>} */
const FORMULAS = {
  cross_entropy: { byOutput: "σ−y/σ′", byLogit: "σ−y", byWeight: "(σ−y) x", cancels: true },
  mse: { byOutput: "2(σ−y)", byLogit: "2(σ−y) σ′", byWeight: "2(σ−y) σ′x" },
};
const ANY_LOSS = { byOutput: "∂L/∂σ", byLogit: "∂L/∂z", byWeight: "∂L/∂w", cancels: false };

/** @param {string} token */
function symbol(token) {
  if (token === " ") return mathml("mspace", { width: "0.167em" });
  if (token === "σ′")
    return mathml("msup", {}, mathml("mi", {}, "σ"), mathml("mi", { class: "prime" }, "′"));
  if ("()−".includes(token)) return mathml("mo", { stretchy: "false" }, token);
  return mathml(/\d/.test(token) ? "mn" : "mi", {}, token);
}

/** @param {string} text */
function formula(text) {
  const rows = text.split("/").map((row) => mathml("mrow", {}, ...row.split(/(?!′)/).map(symbol)));
  return mathml("math", { displaystyle: "true" }, mathml(rows[1] ? "mfrac" : "mrow", {}, ...rows));
}

/** @param {string} loss @param {boolean} isByWeight */
function chain(loss, isByWeight) {
  const { byOutput, byLogit, byWeight, cancels } = FORMULAS[loss] ?? ANY_LOSS;
  /** @param {string} caption @param {string} text @param {string} slot */
  const factor = (caption, text, slot, kind = "") =>
    html(
      "div",
      { class: `factor ${kind}` },
      html("span", { class: "hint" }, caption),
      formula(text),
      html("b", { "data-slot": `${loss}.${slot}` }, "…"),
    );
  const throughOutput = [
    factor(t("loss by output"), byOutput, "byOutput", cancels ? "cancels" : ""),
    factor(cancels ? t("σ′ cancels") : t("σ′ stays"), "σ′", "slope", cancels ? "cancels" : "stays"),
  ];
  // The other losses are not written in σ, so their chains start at the logit.
  const fromLogit = isByWeight ? [factor(t("loss by logit"), byLogit, "byOutput")] : [];
  const factors = [
    ...(COMPARED_LOSSES.includes(loss) ? throughOutput : fromLogit),
    ...(isByWeight ? [factor(t("logit by weight"), "x", "factor")] : []),
  ];
  return html(
    "div",
    { class: "chain" },
    html("h3", { class: loss }, LOSS_NAMES[loss]),
    ...factors.flatMap((one, at) => [one, html("span", {}, factors[at + 1] ? "×" : "=")]),
    factor(t("gradient"), isByWeight ? byWeight : byLogit, "gradient", "result"),
  );
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const chains = html("div", { class: "chains" });
  element.append(chains, html("p", { class: "hint", "data-slot": "chainNote" }));
  store.watch(["against", ...KEYS], (state) =>
    chains.replaceChildren(
      ...lossesOf(state).map((loss) => chain(loss, state.against === "weight")),
    ),
  );
  new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: askExample,
    show: (example, state) =>
      fillSlots(chainSlots(example.parts, lossesOf(state), example.factor, digits), element),
  });
}
