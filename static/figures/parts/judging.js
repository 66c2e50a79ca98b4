// What the figures that judge a model share: their controls, their view, and the sliding threshold.

import { chartBox, chartOf } from "../../shared/chart/chart.js";
import { Refusal } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { html, setText } from "../../shared/ui/dom.js";
import { choices, slider, tick } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { plain } from "../../shared/ui/numbers.js";
import { judgeOf, table } from "./judge.js";

/** @import { Line } from "../../shared/chart/chart.js" */
/** @import { Store } from "../../shared/state/store.js" */
/** @import { Api, Verdict } from "./judge.js" */
/** @typedef {{report: Api["EvaluateReply"], operating: Api["Operating"]}} YesNo */
/** @typedef {import("../../shared/ui/figure.js").Draw<typeof table>} Draw */

export { table };
export const page = { path: "data", state: { view: "judge" } };

/** @type {[string, string][]} */
export const PARTS = [
  ["test", t("Test rows")],
  ["train", t("Training rows")],
  ["all", t("All rows")],
];

/** @type {Record<string, import("../../shared/ui/fields.js").Control>} */
export const controls = {
  threshold: (store, key) =>
    slider(
      t("Threshold"),
      { min: 0, max: 1, step: 0.001 },
      {
        get: () => (store.state.bestF1 ? null : store.state.threshold) ?? judgeOf(store).threshold,
        set: (threshold) => store.set({ threshold, bestF1: false }),
        write: (value) => plain(value, 4),
        subscribe: (refresh) => judgeOf(store).onChange(refresh),
      },
    )(store, key),
  bestF1: tick(t("Best F1 on the training rows")),
  balance: tick(t("Weight both classes equally")),
  part: choices(t("Rows judged"), PARTS),
};

/**
 * Append a picture, and follow the verdict on the store's state. Without one, a sentence says why.
 * @template Reply @param {HTMLElement} element @param {Store} store @param {HTMLElement} picture
 * @param {(verdict: Verdict) => Reply} pick what the picture needs
 */
export function judged(element, store, picture, pick) {
  const problem = html("p", { class: "hint", role: "status", hidden: true });
  element.append(problem, picture);
  const judge = judgeOf(store);
  const absent = t("This figure needs the pulsar data, which is not installed here.");
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: async (state) => pick(await judge.ask(state)),
    show() {},
    report(refusal) {
      setText(problem, refusal?.type === "not_downloaded" ? absent : (refusal?.message ?? ""));
      [problem.hidden, picture.hidden] = [!refusal, Boolean(refusal)];
    },
  });
  judge.downloads.onChange(view.refresh);
  return view;
}

/** For a picture of a threshold, which many classes do not have. @param {Verdict} verdict @returns {YesNo} */
export function yesNo({ report, operating }) {
  if (operating && "sweep" in report) return { report, operating };
  throw new Refusal({ loc: [], type: "classes", msg: t("This figure needs two classes.") });
}

/**
 * Move the threshold to the nearest of those that /evaluate tried.
 * @param {Store} store @param {{shown: {reply: YesNo} | null}} view @param {(point: Api["Operating"]) => number} distance
 */
export function moveThreshold(store, view, distance) {
  const best = view.shown?.reply.report.sweep.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  if (best) store.set({ threshold: best.threshold, bestF1: false });
}

/** @param {string} title */
export const unitAxis = (title) => ({ title, range: [-0.03, 1.03], dtick: 0.25 });

/** What a curve is held against. @param {number} left @param {number} right its heights @returns {Line} */
export const referenceLine = (left, right) => ({
  x: [0, 1],
  y: [left, right],
  style: { color: "edge", width: 1.25, dash: "dot" },
  title: t("The reference line"),
});

/**
 * A curve along which the threshold slides.
 * @param {string} name @param {string} label
 * @param {[key: keyof Api["Operating"], title: string][]} axes
 * @param {(report: Api["EvaluateReply"]) => Line[]} lines @returns {Draw}
 */
export const thresholdCurve =
  (name, label, [[across, xTitle], [up, yTitle]], lines) =>
  (element, store) => {
    const box = chartBox(name, label, 16);
    const view = judged(element, store, box, yesNo);
    /** @param {number} x @param {number} y */
    const move = (x, y) =>
      moveThreshold(store, view, (at) => Math.hypot((at[across] ?? 9) - x, (at[up] ?? 9) - y));
    /** @param {YesNo} reply */
    const place = ({ operating }) => ({
      x: operating[across] ?? Number.NaN,
      y: operating[up] ?? Number.NaN,
    });
    chartOf(view, box, {
      figure: () => ({ traces: [], layout: { xaxis: unitAxis(xTitle), yaxis: unitAxis(yTitle) } }),
      lines: ({ report }) => lines(report),
      paint: (pen, reply) => pen.handle(place(reply).x, place(reply).y),
      handles: (reply) => [{ ...place(reply), move }],
      click: move,
    });
  };
