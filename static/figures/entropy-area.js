// Entropy as area: each outcome is p wide and −log p high.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { t } from "../shared/ui/i18n.js";
import { extent, roundUp, shortened } from "../shared/ui/numbers.js";
import { outcomesView, UNIT, unitChoices } from "./parts/outcomes.js";
import { askEntropy, SOURCE, SOURCE_CONTROLS } from "./parts/source.js";

export const table = { ...SOURCE, ...UNIT };
export const page = { path: "entropy", state: { view: "information" } };
export const controls = { ...SOURCE_CONTROLS, unit: unitChoices };
export const parts = ["area"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("area", t("Entropy as area"), 17);
  element.append(box);

  chartOf(outcomesView(element, store, table, askEntropy), box, {
    figure(shown) {
      const seen = shown.information.filter((_, index) => shown.probabilities[index] > 1e-4);
      const top = roundUp(1.15 * Math.max(1, shown.max_entropy, extent(seen)[1]));
      return {
        traces: [],
        layout: {
          xaxis: {
            title: t("Probability (the total area is the entropy)"),
            range: [0, 1],
            showgrid: false,
          },
          yaxis: { title: t("Information ({unit})", { unit: shown.unit }), range: [0, top] },
        },
      };
    },
    underlay(pen, shown) {
      let left = 0;
      shown.probabilities.forEach((p, index) => {
        if (p === 0) return;
        pen.rect(left, 0, left + p, shown.information[index], {
          fill: "truth",
          stroke: p > 0.004 ? "panel" : undefined,
          opacity: 0.55,
        });
        if (p > 0.04)
          pen.text(left + p / 2, 0, shortened(shown.outcomes[index][0], Math.ceil(45 * p)), {
            dy: -11,
          });
        left += p;
      });
    },
    lines: (shown) => [
      { x: [0, 1], y: [shown.entropy, shown.entropy], style: { color: "ink" }, name: t("Entropy") },
      {
        x: [0, 1],
        y: [shown.max_entropy, shown.max_entropy],
        style: { color: "muted", width: 1.25, dash: "dash" },
        name: t("If uniform"),
      },
    ],
  });
}
