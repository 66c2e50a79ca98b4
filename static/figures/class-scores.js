// Each class's logits as a histogram, with the threshold to drag between them.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { markKey } from "../shared/chart/plotly.js";
import { classNames } from "../shared/state/dataset.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, fixed, percent, plain, roundUp } from "../shared/ui/numbers.js";
import { judged, moveThreshold, yesNo } from "./parts/judging.js";

export { controls, page, table } from "./parts/judging.js";
export const parts = ["histogram"];

/** @param {import("./parts/judge.js").Verdict} verdict */
function barsOf(verdict) {
  const { report, operating } = yesNo(verdict);
  const { edges, negative, positive } = report.histogram;
  // Each class's shares; a square-root scale keeps both a spike and a thin tail in view.
  const heights = [negative, positive].map((counts) => {
    const total = counts.reduce((a, b) => a + b) || 1;
    return counts.map((count) => Math.sqrt(count / total));
  });
  const [top, reach] = [1.2 * Math.max(...heights.flat()), edges[edges.length - 1]];
  const cut = clamp(operating.logit, -reach, reach);
  return { report, operating, edges, heights, top, reach, cut };
}

/** @type {import("./parts/judging.js").Draw} */
export function draw(element, store) {
  const box = chartBox("histogram", t("Logits of each class"), 14);
  const view = judged(element, store, box, barsOf);
  /** @param {number} x */
  const move = (x) => moveThreshold(store, view, ({ logit }) => Math.abs(logit - x));
  chartOf(view, box, {
    figure({ report, top, reach }) {
      const [no, yes] = classNames(report.classes);
      const most = Math.min(1, roundUp(top ** 2 / 2));
      const shares = [0, most / 10, most];
      return {
        traces: [markKey(no, "no-fill"), markKey(yes, "yes")],
        layout: {
          xaxis: {
            title: t("Logit (the end bars include all values beyond)"),
            range: [-1.02 * reach, 1.02 * reach],
          },
          yaxis: {
            title: t("Share of class"),
            range: [0, top],
            tickvals: shares.map(Math.sqrt),
            ticktext: shares.map((share) => `${plain(100 * share, 2)}%`),
          },
        },
      };
    },
    summary: ({ operating }) =>
      t(
        "The threshold is at logit {logit}. Above it lie {yes} of the yes rows and {no} of the no rows.",
        {
          logit: fixed(operating.logit),
          yes: percent(operating.recall, 0),
          no: percent(operating.false_positive_rate, 0),
        },
      ),
    paint(pen, { edges, heights, top, reach, cut }) {
      pen.rect(cut, 0, 2 * reach, top, { fill: "yes", opacity: 0.07 });
      for (const [label, bars] of heights.entries()) {
        const style = { fill: label ? "yes" : "no-fill", opacity: 0.65 };
        for (const [bin, height] of bars.entries())
          if (height)
            pen.rect(edges[bin], 0, 0.1 * edges[bin] + 0.9 * edges[bin + 1], height, style);
      }
      const height = 0.92 * top;
      pen.vertical(cut, { color: "ink", width: 1.5 });
      pen.handle(cut, height);
      pen.text(cut, height, t("Says no"), { dx: -14, anchor: "end", color: "no" });
      pen.text(cut, height, t("Says yes"), { dx: 14, anchor: "start", color: "yes" });
    },
    handles: ({ cut }) => [{ x: cut, y: null, move }],
    click: move,
  });
}
