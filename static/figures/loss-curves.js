// Each loss of one example, with its tangent.

import { chartBox } from "../shared/chart/chart.js";
import { t } from "../shared/ui/i18n.js";
import { reachFor } from "../shared/ui/numbers.js";
import { drawCurves } from "./parts/one-example.js";

export { controls, page, table } from "./parts/one-example.js";
export const parts = ["values"];

const DEFAULT_TOP = 4;

/** @type {import("../shared/ui/figure.js").Draw<typeof import("./parts/one-example.js").table>} */
export function draw(element, store) {
  drawCurves(
    element,
    chartBox("values", t("Each loss"), 17),
    store,
    "values",
    (_, heights, lowest) => {
      const top = reachFor(
        DEFAULT_TOP,
        heights.map((height) => 1.1 * height),
      );
      return { title: t("Loss"), range: [lowest < 0 ? -top : -0.05 * top, top] };
    },
  );
}
