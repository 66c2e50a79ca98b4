// The histograms, the ROC and precision-recall curves, and calibration.

import { Chart } from "../../shared/chart/chart.js";
import { markKey } from "../../shared/chart/plotly.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, fixed, percent, plain, roundUp } from "../../shared/ui/numbers.js";
import { classesOf } from "./scores.js";

const CURVE = { color: "ink" };
/** @type {import("../../shared/chart/chart.js").Line["style"]} */
const GUIDE = { color: "edge", width: 1.25, dash: "dot" };
const unit = (/** @type {string} */ title) => ({ title, range: [-0.03, 1.03], dtick: 0.25 });

/** @param {import("./study.js").Study} study */
function histogramChart(study) {
  /** Each class's shares; a square-root scale keeps both a spike and a thin tail in view. */
  const heights = () =>
    ["negative", "positive"].map((side) => {
      const counts = study.report.histogram[side];
      const total = counts.reduce((a, b) => a + b) || 1;
      return counts.map((count) => Math.sqrt(count / total));
    });
  const top = () => 1.2 * Math.max(...heights().flat());
  const reach = () => study.report.histogram.edges.at(-1);
  const cut = () => clamp(study.operating.logit, -reach(), reach());
  return new Chart("histogram", {
    figure() {
      if (!study.operating) return null;
      const [no, yes] = classesOf(study.report);
      const most = Math.min(1, roundUp(top() ** 2 / 2));
      const shares = [0, most / 10, most];
      return {
        traces: [markKey(no, "no-fill"), markKey(yes, "yes")],
        layout: {
          xaxis: {
            title: t("Logit (the end bars include all values beyond)"),
            range: [-1.02 * reach(), 1.02 * reach()],
          },
          yaxis: {
            title: t("Share of class"),
            range: [0, top()],
            tickvals: shares.map(Math.sqrt),
            ticktext: shares.map((share) => `${plain(100 * share, 2)}%`),
          },
        },
      };
    },
    summary: () =>
      t(
        "The threshold is at logit {logit}. Above it lie {yes} of the yes rows and {no} of the no rows.",
        {
          logit: fixed(study.operating.logit),
          yes: percent(study.operating.recall, 0),
          no: percent(study.operating.false_positive_rate, 0),
        },
      ),
    paint(pen) {
      const { edges } = study.report.histogram;
      pen.rect(cut(), 0, 2 * reach(), top(), { fill: "yes", opacity: 0.07 });
      heights().forEach((bars, label) => {
        const style = { fill: label ? "yes" : "no-fill", opacity: 0.65 };
        for (const [bin, height] of bars.entries())
          if (height)
            pen.rect(edges[bin], 0, 0.1 * edges[bin] + 0.9 * edges[bin + 1], height, style);
      });
      const height = 0.92 * top();
      pen.vertical(cut(), { color: "ink", width: 1.5 });
      pen.handle(cut(), height);
      pen.text(cut(), height, t("Says no"), { dx: -14, anchor: "end", color: "no" });
      pen.text(cut(), height, t("Says yes"), { dx: 14, anchor: "start", color: "yes" });
    },
    handles: () => [
      { x: cut(), y: null, move: (x) => study.moveThreshold(({ logit }) => Math.abs(logit - x)) },
    ],
    click: (x) => study.moveThreshold(({ logit }) => Math.abs(logit - x)),
  });
}

/**
 * A curve along which the threshold slides.
 * @param {import("./study.js").Study} study @param {string} id
 * @param {{keys: string[], titles: string[], lines: (report: any) => import("../../shared/chart/chart.js").Line[]}} view
 */
function thresholdChart(study, id, { keys: [across, up], titles, lines }) {
  const move = (/** @type {number} */ x, /** @type {number} */ y) =>
    study.moveThreshold((point) => Math.hypot((point[across] ?? 9) - x, (point[up] ?? 9) - y));
  /** @returns {[number, number]} */
  const place = () => [study.operating[across] ?? Number.NaN, study.operating[up] ?? Number.NaN];
  return new Chart(id, {
    figure: () =>
      study.operating && { traces: [], layout: { xaxis: unit(titles[0]), yaxis: unit(titles[1]) } },
    lines: () => lines(study.report),
    paint: (pen) => pen.handle(...place()),
    handles: () => [{ x: place()[0], y: place()[1], move }],
    click: move,
  });
}

/** @param {any} report */
const rocLines = ({ curves, scores }) => [
  { x: [0, 1], y: [0, 1], style: GUIDE, title: t("The reference line") },
  {
    x: [0, ...curves.false_positive_rate],
    y: [0, ...curves.recall],
    style: CURVE,
    name: t("ROC, area {area}", { area: fixed(scores.roc_auc, 3) }),
  },
];

/** Drawn in steps, whose area is the average precision. @param {any} report */
const precisionLines = ({ curves, baseline_accuracy: baseline }) => [
  { x: [0, 1], y: [1 - baseline, 1 - baseline], style: GUIDE, title: t("The reference line") },
  {
    x: curves.recall.flatMap((recall, at) => [curves.recall[at - 1] ?? 0, recall]),
    y: curves.precision.flatMap((precision) => [precision, precision]),
    style: CURVE,
    name: t("Average precision {area}", { area: fixed(curves.average_precision, 3) }),
  },
];

/** @param {import("./study.js").Study} study */
const calibrationChart = (study) =>
  new Chart("calibration", {
    figure: () =>
      study.report && {
        traces: [markKey(t("Calibration (larger dots hold more rows)"), "yes", "circle")],
        layout: study.hasClasses
          ? { xaxis: unit(t("Probability of the answer")), yaxis: unit(t("Share that is right")) }
          : { xaxis: unit(t("Predicted probability")), yaxis: unit(t("Share that is yes")) },
      },
    lines: () => [
      { x: [0, 1], y: [0, 1], style: GUIDE, title: t("The reference line") },
      {
        x: study.report.calibration.predicted,
        y: study.report.calibration.observed,
        style: { color: "yes", width: 1.25 },
      },
    ],
    paint(pen) {
      const { predicted, observed, rows } = study.report.calibration;
      const most = Math.max(...rows);
      for (const [at, count] of rows.entries())
        pen.dot(predicted[at], observed[at], {
          fill: "yes",
          radius: 3 + 6 * (count / most) ** 0.5,
        });
    },
  });

/** @param {import("./study.js").Study} study */
export function startCurves(study) {
  const calibration = calibrationChart(study);
  const charts = [
    histogramChart(study),
    thresholdChart(study, "roc", {
      keys: ["false_positive_rate", "recall"],
      titles: [t("False alarm rate"), t("Recall")],
      lines: rocLines,
    }),
    thresholdChart(study, "precision-recall", {
      keys: ["recall", "precision"],
      titles: [t("Recall"), t("Precision")],
      lines: precisionLines,
    }),
    calibration,
  ];
  let drawn = null;
  study.onChange(() => {
    for (const chart of charts) {
      chart.element.hidden = !(chart === calibration ? study.report : study.operating);
      if (study.report === drawn) chart.repaint();
      else chart.redraw();
    }
    drawn = study.report;
  });
}
