// Recall against the false alarm rate, at every threshold.

import { t } from "../shared/ui/i18n.js";
import { fixed } from "../shared/ui/numbers.js";
import { referenceLine, thresholdCurve } from "./parts/judging.js";

export { controls, page, table } from "./parts/judging.js";
export const parts = ["roc"];

export const draw = thresholdCurve(
  "roc",
  t("ROC curve"),
  [
    ["false_positive_rate", t("False alarm rate")],
    ["recall", t("Recall")],
  ],
  ({ curves, scores }) => [
    referenceLine(0, 1),
    {
      x: [0, ...curves.false_positive_rate].map((rate) => rate ?? Number.NaN),
      y: [0, ...curves.recall].map((rate) => rate ?? Number.NaN),
      style: { color: "ink" },
      name: t("ROC, area {area}", { area: fixed(scores.roc_auc, 3) }),
    },
  ],
);
