// Cross-entropy as area: each outcome is p wide and −log q high. KL is what that adds to the entropy.

import { t } from "../shared/ui/i18n.js";
import { drawAreas } from "./parts/areas.js";
import { UNIT, unitChoices } from "./parts/outcomes.js";
import { askCosts, PAIR, PAIR_CONTROLS } from "./parts/pair.js";

export const table = { ...PAIR, ...UNIT };
export const page = { path: "divergence", state: { view: "parts" } };
export const controls = { ...PAIR_CONTROLS, unit: unitChoices };
export const parts = ["area", "sum", "total"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  drawAreas(element, store, {
    table,
    label: t("Cross-entropy as entropy plus KL"),
    keys: ["entropy", "cross_entropy", "kl"],
    digits,
    async ask(state) {
      const { p, q, terms, entropy, cross_entropy, kl } = await askCosts(state);
      return { ...state, p, q, terms, totals: { entropy, cross_entropy, kl } };
    },
  });
}
