// Each loss's gradient for one example: MSE's vanishes where the neuron is confidently wrong.

import { chartBox } from "../shared/chart/chart.js";
import { t } from "../shared/ui/i18n.js";
import { reachFor } from "../shared/ui/numbers.js";
import { drawCurves } from "./parts/one-example.js";

export { controls, page, table } from "./parts/one-example.js";
export const parts = ["gradients"];

/** @type {import("../shared/ui/figure.js").Draw<typeof import("./parts/one-example.js").table>} */
export function draw(element, store) {
  const box = chartBox("gradients", t("Each loss's gradient"), 17);
  drawCurves(element, box, store, "gradients", ({ factor }, heights) => {
    const reach = 1.12 * Math.min(1e300, (Math.abs(factor) || 1) * reachFor(1, heights));
    return { title: t("Gradient"), range: [-reach, reach] };
  });
}
