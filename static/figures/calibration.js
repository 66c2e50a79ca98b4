// Whether a predicted probability comes true as often as it says.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { markKey } from "../shared/chart/plotly.js";
import { t } from "../shared/ui/i18n.js";
import { paintBins } from "./parts/calibration.js";
import { judged, referenceLine, controls as shared, unitAxis } from "./parts/judging.js";

export { page, table } from "./parts/judging.js";
export const controls = { balance: shared.balance, part: shared.part };
export const parts = ["calibration"];

/** @type {import("./parts/judging.js").Draw} */
export function draw(element, store) {
  const box = chartBox("calibration", t("Calibration"), 16);
  const view = judged(element, store, box, ({ report }) => report);
  chartOf(view, box, {
    figure(report) {
      const [xaxis, yaxis] = (
        "confusion" in report
          ? [t("Probability of the answer"), t("Share that is right")]
          : [t("Predicted probability"), t("Share that is yes")]
      ).map(unitAxis);
      const key = markKey(t("Calibration (larger dots hold more rows)"), "yes", "circle");
      return { traces: [key], layout: { xaxis, yaxis } };
    },
    lines: ({ calibration: { predicted, observed } }) => [
      referenceLine(0, 1),
      { x: predicted, y: observed, style: { color: "yes", width: 1.25 } },
    ],
    paint: (pen, { calibration }) => paintBins(pen, calibration, "yes"),
  });
}
