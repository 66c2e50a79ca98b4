// Bar charts with one place for each outcome, named A, B, C…, and bars that stand side by side.

import { t } from "../ui/i18n.js";
import { clamp, letter, plain, reachFor, rounded } from "../ui/numbers.js";
import { Chart } from "./chart.js";
import { markKey } from "./plotly.js";

// In places: the room that one place's bars share, and the gap between two of them.
const GROUP_WIDTH = 0.68;
const BAR_GAP = 0.04;

/** @typedef {{name?: string, color: string, values: (number | null)[]}} Series null is undefined */

/** Bars are filled and pale by turns, so that colour is not all that tells them apart. @param {number} turn */
const isPale = (turn) => turn % 2 === 1;

/** The legend of `paintBars`. @param {Series[]} series */
export const barKeys = (series) =>
  series.map(({ name = "", color }, turn) =>
    markKey(name, color, isPale(turn) ? "square-open" : "square"),
  );

/**
 * @param {import("./pen.js").Pen} pen @param {Series[]} series
 * @param {((value: number | null) => string) | null} write a bar's label @param {number} [first] place
 */
export function paintBars(pen, series, write, first = 0) {
  const pitch = GROUP_WIDTH / series.length;
  const width = pitch - BAR_GAP;
  /** @type {Parameters<typeof pen.labels>[0]} */
  const labels = [];
  series.forEach(({ color, values }, turn) => {
    values.forEach((value, index) => {
      const left = first + index + (BAR_GAP - GROUP_WIDTH) / 2 + turn * pitch;
      const y = value ?? 0;
      pen.rect(left, 0, left + width, y, { fill: color, opacity: isPale(turn) ? 0.3 : 1 });
      pen.rect(left, 0, left + width, y, { stroke: color });
      if (write) labels.push({ x: left + width / 2, y, text: write(value), dy: y < 0 ? 11 : -9 });
    });
  });
  pen.labels(labels);
}

/** @param {string} title @param {number} count */
export function letteredAxis(title, count) {
  const tickvals = [...Array(count).keys()];
  const range = [-0.6, count - 0.4];
  return {
    title,
    range,
    tickvals,
    ticktext: tickvals.map(letter),
    showgrid: false,
    zeroline: false,
  };
}

/**
 * Logits as bars whose ends can be dragged. A masked one's handle waits at the foot of the chart.
 * @param {HTMLElement} box
 * @param {{title: string, logits: () => number[] | null, set: (index: number, logit: number) => void, isFixed?: (index: number) => boolean}} options
 */
export function logitBars(box, { title, logits, set, isFixed }) {
  const half = (GROUP_WIDTH - BAR_GAP) / 2;
  const values = () => logits() ?? [];
  const reach = () => reachFor(8, values());
  const ends = () => values().map((logit) => clamp(logit, -reach(), reach()));
  return new Chart(box, {
    figure: () =>
      logits() && {
        traces: [],
        layout: {
          xaxis: letteredAxis(title, values().length),
          // The margin is for the label beyond a bar's end.
          yaxis: { title: t("Logit"), range: [-1.3 * reach(), 1.3 * reach()] },
        },
      },
    paint(pen) {
      ends().forEach((end, index) => {
        const fill = end < 0 ? "no-fill" : "yes";
        pen.rect(index - half, 0, index + half, end, { fill, opacity: 0.85 });
        if (!isFixed?.(index)) pen.handle(index, end);
      });
      pen.labels(
        ends().map((y, x) => ({ x, y, text: plain(values()[x], 3), dy: y < 0 ? 18 : -18 })),
      );
    },
    handles: () =>
      ends().map((end, index) => ({
        x: index,
        y: end,
        reach: 24,
        move: (_x, y) => set(index, rounded(y, 1)),
      })),
  });
}
