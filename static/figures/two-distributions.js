// The truth P and the estimate Q, as bars that can be dragged.

import { chartBox } from "../shared/chart/chart.js";
import { t } from "../shared/ui/i18n.js";
import { distributionBars } from "./parts/outcome-bars.js";
import { outcomesView, UNIT } from "./parts/outcomes.js";
import { askCosts, PAIR, PAIR_CONTROLS } from "./parts/pair.js";

export const table = { ...PAIR, ...UNIT };
export const page = { path: "divergence", state: { view: "parts" } };
export const controls = PAIR_CONTROLS;
export const parts = ["bars"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("bars", t("P and Q"), 17);
  element.append(box);
  const view = outcomesView(element, store, table, async (state) => {
    const { outcomes, p, q } = await askCosts(state);
    return { outcomes, sides: [p, q] };
  });
  distributionBars(view, box, store);
}
