// Entropy as area: each outcome is p wide and −log p high.

import { t } from "../shared/ui/i18n.js";
import { drawAreas } from "./parts/areas.js";
import { UNIT, unitChoices } from "./parts/outcomes.js";
import { askEntropy, SOURCE, SOURCE_CONTROLS } from "./parts/source.js";

export const table = { ...SOURCE, ...UNIT };
export const page = { path: "entropy", state: { view: "information" } };
export const controls = { ...SOURCE_CONTROLS, unit: unitChoices };
export const parts = ["area", "sum", "total"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  drawAreas(element, store, {
    table,
    label: t("Entropy as area"),
    keys: ["entropy"],
    digits,
    async ask(state) {
      const { probabilities: p, information, entropy } = await askEntropy(state);
      const areas = p.map((width, index) => width && width * information[index]);
      return { ...state, p, terms: { entropy: areas }, totals: { entropy } };
    },
  });
}
