// Precision against recall, drawn in steps whose area is the average precision.

import { t } from "../shared/ui/i18n.js";
import { fixed } from "../shared/ui/numbers.js";
import { referenceLine, thresholdCurve } from "./parts/judging.js";

export { controls, page, table } from "./parts/judging.js";
export const parts = ["precision-recall"];

export const draw = thresholdCurve(
  "precision-recall",
  t("Precision against recall"),
  [
    ["recall", t("Recall")],
    ["precision", t("Precision")],
  ],
  ({ curves, baseline_accuracy: baseline }) => [
    referenceLine(1 - baseline, 1 - baseline),
    {
      x: curves.recall.flatMap((recall, at) => [curves.recall[at - 1] ?? 0, recall ?? Number.NaN]),
      y: curves.precision.flatMap((precision) => [precision, precision]),
      style: { color: "ink" },
      name: t("Average precision {area}", { area: fixed(curves.average_precision, 3) }),
    },
  ],
);
