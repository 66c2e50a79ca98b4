// A surface as a contour map in its loss's hue. The pen draws it, so it can change on every frame.

import { Chart } from "../../shared/chart/chart.js";
import { channels, sized, stroked, token } from "../../shared/chart/theme.js";
import { t } from "../../shared/ui/i18n.js";
import { evenly, extent, plain } from "../../shared/ui/numbers.js";
import { ringsAbove } from "./isolines.js";

/** @import { Pen } from "../../shared/chart/pen.js" */
/**
 * @typedef {object} Surface
 * @property {number[]} x @property {number[]} y @property {number[][]} heights
 * @property {string} loss
 * @property {string[]} titles of the two axes, then of the height
 * @property {number[]} [levels] of the contour lines, rising
 * @property {number[][]} [plateau] positive where it is marked in yellow
 * @property {string} [plateauName]
 */

const BANDS = 16;
const LABEL_ROOM = 46;
// A surface explodes if its heights span this many times those of its middle half, or of a unit.
const EXPLOSION = 100;

/** From the loss's own hue, at 0, to nearly the panel's, at 1. @param {string} loss @param {number} share */
export function shade(loss, share) {
  const [hue, paper] = [channels(loss), channels("panel")];
  const pale = 0.1 + 0.84 * share;
  return `rgb(${hue.map((part, at) => Math.round(part + pale * (paper[at] - part)))})`;
}

/** Between the grid's nodes; NaN beyond them. @param {Surface} surface @param {number[]} point */
export function heightAt({ x, y, heights }, point) {
  const [[column, right], [row, up]] = [x, y].map((axis, at) => {
    const last = axis.length - 1;
    const place = (last * (point[at] - axis[0])) / (axis[last] - axis[0]);
    if (!(place > -1e-9 && place < last + 1e-9)) return [0, Number.NaN];
    const cell = Math.min(Math.trunc(place), last - 1);
    return [cell, place - cell];
  });
  const along = (/** @type {number[]} */ line) =>
    (1 - right) * line[column] + right * line[column + 1];
  return (1 - up) * along(heights[row]) + up * along(heights[row + 1]);
}

/** Of the finite heights. @param {number[][]} heights */
export function spreadOf(heights) {
  const sorted = Float64Array.from(heights.flat().filter(Number.isFinite)).sort();
  const quantile = (/** @type {number} */ share) => sorted[Math.floor(share * (sorted.length - 1))];
  const [low, high] = extent(sorted);
  const explodes = high - low > EXPLOSION * Math.max(1, quantile(0.75) - quantile(0.25));
  return { low, high, quantile, explodes };
}

/** Closer together low down, so that the valley's floor gets contours too. @param {number[][]} heights */
function levelsOf(heights) {
  const { low, high, quantile, explodes } = spreadOf(heights);
  const shares = evenly(0, 1, BANDS + 1).slice(1, -1);
  // Levels by height would leave nearly all of an exploding surface in one band.
  return shares.map((share) =>
    explodes ? quantile(share ** 1.5) : low + share ** 2.3 * (high - low),
  );
}

/** One path, in pixels, that curves through the middles of the rings' sides. @param {number[][][]} rings */
const outlineOf = (rings) =>
  rings
    .map((ring) => {
      const middle = (/** @type {number} */ at) =>
        ring[at].map((value, axis) => (value + ring[(at + 1) % ring.length][axis]) / 2);
      return `M${middle(ring.length - 1)}${ring.map((point, at) => `Q${point} ${middle(at)}`).join("")}z`;
    })
    .join("");

/** @param {Pen} pen @param {Surface} surface */
function drawMap(pen, { x, y, heights, loss, plateau, plateauName, levels = levelsOf(heights) }) {
  const { frame, sheet } = pen;
  const [lefts, tops] = [x.map(frame.left), y.map(frame.top)];
  /** @param {number[][]} grid @param {number} level */
  const ringsOf = (grid, level) =>
    ringsAbove(lefts, tops, grid, level).map((ring) =>
      ring.map((point) => point.map((pixel) => Math.round(8 * pixel) / 8)),
    );
  const [[left, right], [top, bottom]] = [extent(lefts), extent(tops)];
  sheet.path(`M${left} ${top}H${right}V${bottom}H${left}z`, { fill: shade(loss, 0) });
  const contours = levels.map((level) => ringsOf(heights, level));
  contours.forEach((rings, at) => {
    const share = (at + 1) / levels.length;
    const line = { stroke: shade(loss, share + (share < 0.5 ? 0.28 : -0.25)), width: stroked(0.8) };
    sheet.path(outlineOf(rings), { fill: shade(loss, share), ...line });
  });
  const edge = plateau ? ringsOf(plateau, 0) : [];
  // Paper first, or the yellow would mix with the hue beneath it.
  sheet.path(outlineOf(edge), { fill: token("panel"), opacity: 0.8 });
  sheet.path(outlineOf(edge), { fill: token("plateau"), opacity: 0.42 });
  sheet.path(outlineOf(edge), { stroke: token("plateau"), width: stroked(2) });

  const holes = heights.map((line) => line.map((height) => (Number.isNaN(height) ? 1 : -1)));
  sheet.path(outlineOf(ringsOf(holes, 0)), {
    fill: token("sunken"),
    stroke: token("edge"),
    width: stroked(1),
  });

  const room = sized(LABEL_ROOM);
  /** @type {number[][]} */
  const taken = [];
  /** At the lowest free one of the points, away from the map's edge. @param {string} text @param {number[][]} points */
  function label(text, points) {
    const [place] = points
      .filter(
        ([a, b]) => Math.min(a - left, right - a, 2 * (b - top), 2 * (bottom - b)) > 0.7 * room,
      )
      .filter(([a, b]) => taken.every(([c, d]) => Math.hypot(a - c, b - d) > room))
      .sort((one, other) => other[1] - one[1]);
    if (!place) return;
    taken.push(place);
    const lettering = { color: token("ink"), size: sized(10.5), weight: 500 };
    sheet.text(text, place[0], place[1], { ...lettering, anchor: "middle" });
  }
  /** The points that lie well within where a grid is positive. @param {number[][]} grid */
  const inside = (grid) =>
    tops.flatMap((b, row) =>
      lefts.flatMap((a, column) =>
        [-3, 3].every(
          (by) => grid[row + by]?.[column + by] > 0 && grid[row + by]?.[column - by] > 0,
        )
          ? [[a, b]]
          : [],
      ),
    );
  label(t("undefined"), inside(holes));
  label(plateauName ?? t("plateau"), inside(plateau ?? []));
  const stride = Math.ceil(levels.length / 5);
  for (let at = 1; at < levels.length; at += stride)
    label(plain(levels[at], 2), contours[at].flat());
}

/** @param {Pen} pen @param {Surface} surface */
export const paintMap = (pen, surface) => pen.still(surface, (still) => drawMap(still, surface));

/** @param {Pen} pen @param {number[]} point @param {string} loss */
export function paintBall(pen, [x, y], loss) {
  pen.dot(x, y, { fill: "panel", stroke: "ink", radius: 10, width: 1 });
  pen.dot(x, y, { fill: loss, stroke: "", radius: 6 });
}

/**
 * A chart that the map fills.
 * @param {HTMLElement} box @param {() => Surface | undefined} surfaceOf
 * @param {Omit<import("../../shared/chart/chart.js").ChartOptions, "figure">} options
 */
export const mapChart = (box, surfaceOf, options) =>
  new Chart(box, {
    ...options,
    figure() {
      const surface = surfaceOf();
      if (!surface) return null;
      const [xaxis, yaxis] = [surface.x, surface.y].map((values, at) => {
        const [low, high] = extent(values);
        // Labels of 0 and 1 lie on the edge, where a path needs room to show whole.
        const rim = low === 0 ? 0.04 : 0;
        const range = [low - rim, high + rim];
        return { title: surface.titles[at], range, showgrid: false, zeroline: false };
      });
      return { traces: [], layout: { xaxis, yaxis, margin: { l: 42, r: 6, t: 4, b: 36 } } };
    },
    underlay(pen) {
      const surface = surfaceOf();
      if (surface) paintMap(pen, surface);
    },
  });
