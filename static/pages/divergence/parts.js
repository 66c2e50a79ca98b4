// Cross-entropy drawn as entropy plus KL, in total and for each outcome.

import { Chart } from "../../shared/chart/chart.js";
import { markKey } from "../../shared/chart/plotly.js";
import { t } from "../../shared/ui/i18n.js";
import { extent, precise, roundUp } from "../../shared/ui/numbers.js";
import { distributionBars, MOST_LABELLED, outcomeAxis } from "../distribution/bars.js";

/** @param {import("../distribution/editor.js").Editor} editor @param {() => any} shownOf @returns {Chart[]} */
export function partCharts(editor, shownOf) {
  const rowsOf = (/** @type {any} */ shown) => [
    [shown.entropy, shown.kl],
    [shown.entropy_of_q, shown.reverse_kl],
    [0, shown.jensen_shannon],
  ];

  const totals = new Chart("totals", {
    figure() {
      const shown = shownOf();
      if (!shown) return null;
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
    paint(pen) {
      rowsOf(shownOf()).forEach(([base, extra], row) => {
        const end = Math.min(base + extra, 0.93 * pen.frame.xRange[1]);
        pen.rect(0, row - 0.36, base, row + 0.36, { fill: "truth" });
        pen.rect(base, row - 0.36, end, row + 0.36, { fill: "cross_entropy" });
        pen.text(end, row, precise(base + extra), { dx: 6, anchor: "start", weight: 650 });
      });
    },
  });

  const terms = new Chart("terms", {
    figure() {
      const shown = shownOf();
      if (!shown) return null;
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
    paint(pen) {
      const { entropy, cross_entropy: cross } = shownOf().terms;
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
        if (entropy.length <= MOST_LABELLED)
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

  return [
    totals,
    terms,
    distributionBars(
      editor,
      () => shownOf() && { outcomes: shownOf().outcomes, sides: [shownOf().p, shownOf().q] },
    ),
  ];
}
