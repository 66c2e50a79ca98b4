// The sigmoid's slope at one logit, under its ceiling of 1/4.

import { chartBox } from "../shared/chart/chart.js";
import { t } from "../shared/ui/i18n.js";
import { drawAlongLogit, table } from "./parts/logit-axis.js";

export { controls, page } from "./parts/logit-axis.js";
export { table };
export const parts = ["slope"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("slope", t("The slope of the sigmoid"), 10);
  element.append(box);
  drawAlongLogit(element, box, store, {
    values: "derivatives",
    yaxis: { title: t("Slope σ′(z)"), range: [-0.03, 0.31] },
    mark(pen, x, { slope }) {
      pen.horizontal(0.25, { color: "edge", width: 1, dash: "dash" });
      pen.text(pen.frame.xRange[0], 0.25, t("ceiling 1/4"), {
        dx: 6,
        dy: -9,
        anchor: "start",
        color: "muted",
      });
      pen.handle(x, slope, "yes");
    },
  });
}
