// Each outcome's part of the cross-entropy, and what KL adds to it or saves.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { markKey } from "../shared/chart/plotly.js";
import { t } from "../shared/ui/i18n.js";
import { extent, precise, roundUp } from "../shared/ui/numbers.js";
import { MAX_LABELLED, outcomeAxis } from "./parts/outcome-bars.js";
import { outcomesView, UNIT, unitChoices } from "./parts/outcomes.js";
import { askCosts, PAIR, PAIR_CONTROLS } from "./parts/pair.js";

export const table = { ...PAIR, ...UNIT };
export const page = { path: "divergence", state: { view: "parts" } };
export const controls = { ...PAIR_CONTROLS, unit: unitChoices };
export const parts = ["terms"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("terms", t("Each outcome's part"), 17);
  element.append(box);

  chartOf(outcomesView(element, store, table, askCosts), box, {
    figure(shown) {
      const top = roundUp(
        1.15 * (extent([...shown.terms.entropy, ...shown.terms.cross_entropy])[1] || 1),
      );
      const traces = [
        markKey("−p log p", "truth"),
        markKey(t("KL adds"), "cross_entropy"),
        markKey(t("KL saves"), "cross_entropy", "square-open"),
      ];
      return {
        traces,
        layout: {
          xaxis: outcomeAxis(shown.outcomes),
          yaxis: { title: `−p log q (${shown.unit})`, range: [0, top] },
        },
      };
    },
    paint(pen, shown) {
      const { entropy, cross_entropy: cross } = shown.terms;
      /** @type {Parameters<typeof pen.labels>[0]} */
      const labels = [];
      entropy.forEach((base, index) => {
        const [left, right, end] = [
          index + 0.68,
          index + 1.32,
          Math.min(cross[index], 0.92 * pen.frame.yRange[1]),
        ];
        pen.rect(left, 0, right, Math.min(base, end), { fill: "truth" });
        pen.rect(
          left,
          base,
          right,
          end,
          end > base ? { fill: "cross_entropy" } : { stroke: "cross_entropy" },
        );
        if (entropy.length <= MAX_LABELLED)
          labels.push({
            x: index + 1,
            y: Math.max(base, end),
            text: precise(cross[index], 3),
            dy: -10,
          });
      });
      pen.labels(labels);
    },
  });
}
