// A distribution as bars that can be dragged.

import { chartBox } from "../shared/chart/chart.js";
import { t } from "../shared/ui/i18n.js";
import { distributionBars } from "./parts/outcome-bars.js";
import { outcomesView, UNIT } from "./parts/outcomes.js";
import { askEntropy, SOURCE, SOURCE_CONTROLS } from "./parts/source.js";

export const table = { ...SOURCE, ...UNIT };
export const page = { path: "entropy", state: { view: "information" } };
export const controls = SOURCE_CONTROLS;
export const parts = ["bars"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("bars", t("The distribution"), 13);
  element.append(box);
  const view = outcomesView(element, store, table, async (state) => {
    const { outcomes, probabilities } = await askEntropy(state);
    return { outcomes, sides: [probabilities] };
  });
  distributionBars(view, box, store);
}
