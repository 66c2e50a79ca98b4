// Cross-entropy as entropy plus KL, beside the same with P and Q swapped.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { markKey } from "../shared/chart/plotly.js";
import { t } from "../shared/ui/i18n.js";
import { extent, precise, roundUp } from "../shared/ui/numbers.js";
import { outcomesView, UNIT, unitChoices } from "./parts/outcomes.js";
import { askCosts, PAIR, PAIR_CONTROLS } from "./parts/pair.js";

export const table = { ...PAIR, ...UNIT };
export const page = { path: "divergence", state: { view: "parts" } };
export const controls = { ...PAIR_CONTROLS, unit: unitChoices };
export const parts = ["totals"];

/** @param {import("./parts/pair.js").Costs} shown */
const rowsOf = (shown) => [
  [shown.entropy, shown.kl],
  [shown.entropy_of_q, shown.reverse_kl],
  [0, shown.jensen_shannon],
];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const box = chartBox("totals", t("Cross-entropy as entropy plus KL"), 11);
  element.append(box);

  chartOf(outcomesView(element, store, table, askCosts), box, {
    figure(shown) {
      const [, longest] = extent(rowsOf(shown).flatMap(([base, extra]) => [base, base + extra]));
      const ticktext = ["H(P, Q)", t("Swapped: H(Q, P)"), t("Jensen-Shannon")];
      return {
        traces: [markKey(t("Entropy"), "truth"), markKey(t("Divergence"), "cross_entropy")],
        layout: {
          xaxis: { title: shown.unit, range: [0, roundUp(1.2 * Math.max(0.5, longest))] },
          yaxis: {
            range: [2.5, -0.5],
            tickvals: [0, 1, 2],
            ticktext,
            showgrid: false,
            zeroline: false,
            ticklabelstandoff: 6,
          },
        },
      };
    },
    paint(pen, shown) {
      rowsOf(shown).forEach(([base, extra], row) => {
        const end = Math.min(base + extra, 0.93 * pen.frame.xRange[1]);
        pen.rect(0, row - 0.36, base, row + 0.36, { fill: "truth" });
        pen.rect(base, row - 0.36, end, row + 0.36, { fill: "cross_entropy" });
        pen.text(end, row, precise(base + extra, Math.min(digits, 4)), {
          dx: 6,
          anchor: "start",
          weight: 650,
        });
      });
    },
  });
}
