// Each loss of one example, with its tangent.

import { chartBox } from "../shared/chart/chart.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES } from "../shared/ui/losses.js";
import { reachFor } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import { drawCurves } from "./parts/one-example.js";

export { controls, page, table } from "./parts/one-example.js";
export const parts = ["values"];

const DEFAULT_TOP = 4;

/** @type {import("../shared/ui/figure.js").Draw<typeof import("./parts/one-example.js").table>} */
export function draw(element, store) {
  drawCurves(element, chartBox("values", t("Each loss"), 17), store, "values", (example) => {
    const heights = COMPARED_LOSSES.map((loss) => 1.1 * partOf(example.parts, loss).values[0]);
    const top = reachFor(DEFAULT_TOP, heights);
    return { title: t("Loss"), range: [-0.05 * top, top] };
  });
}
