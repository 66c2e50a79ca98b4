// Cross-entropy for every Q: a curve for two outcomes, a triangle for three.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { contourTrace } from "../shared/chart/contours.js";
import { remembering } from "../shared/net/api.js";
import { html } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, extent, precise, rounded, roundUp, shortened } from "../shared/ui/numbers.js";
import { outcomesView, setValues, UNIT, unitChoices } from "./parts/outcomes.js";
import { askCosts, PAIR, PAIR_CONTROLS, pairOf } from "./parts/pair.js";

export const table = { ...PAIR, ...UNIT };
export const page = { path: "divergence", state: { view: "map" } };
export const controls = { ...PAIR_CONTROLS, unit: unitChoices };
export const parts = ["curve", "triangle"];

const CORNERS = [
  [0, 0],
  [1, 0],
  [0.5, 1],
];

/** @param {number[]} distribution of three outcomes @returns {[number, number]} */
const inTriangle = ([, second, third]) => [second + third / 2, third];

/** The top of the scale: cross-entropy grows without bound at the edges, so it is cut off.
 * @param {number[][]} grid */
function ceiling(grid) {
  const heights = grid
    .flat()
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  return roundUp(heights[Math.floor(0.92 * heights.length)] ?? 1);
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const unmappable = html(
    "p",
    { class: "download", hidden: true },
    t(
      "Every Q can be drawn for two outcomes, as a curve, or for three, as a triangle. Remove or add outcomes to see it.",
    ),
  );
  const curve = chartBox("curve", t("Cross-entropy against q"), 22);
  const triangle = chartBox("triangle", t("Cross-entropy over every Q"), 22);
  triangle.hidden = true;
  element.append(unmappable, curve, triangle);

  const mapOf = remembering("divergence/map");
  const view = outcomesView(
    element,
    store,
    table,
    async (state) => {
      const costs = await askCosts(state);
      const { p, normalize } = pairOf(state);
      const map = [2, 3].includes(p.length)
        ? await mapOf({ p, normalize, unit: state.unit })
        : { x: [], y: [], cross_entropy: [] };
      const grid = map.cross_entropy.map((line) => line.map((height) => height ?? Infinity));
      return { ...costs, map, grid, top: ceiling(grid) };
    },
    ({ p }) => {
      curve.hidden = p.length !== 2;
      triangle.hidden = p.length !== 3;
      unmappable.hidden = [2, 3].includes(p.length);
    },
  );

  const moveAlongCurve = (/** @type {number} */ x) =>
    setValues(
      store,
      2,
      [x, 1 - x].map((q) => clamp(rounded(q), 0, 1)),
    );

  chartOf(view, curve, {
    figure(shown) {
      if (shown.p.length !== 2) return null;
      const xaxis = {
        title: t("q, Q's probability of {name}", { name: shortened(shown.outcomes[0][0], 12) }),
        range: [-0.02, 1.02],
      };
      return {
        traces: [],
        layout: {
          xaxis,
          yaxis: {
            title: `H(P, Q) (${shown.unit})`,
            range: [-0.03, 1].map((share) => share * shown.top),
          },
        },
      };
    },
    lines(shown) {
      if (shown.p.length !== 2) return [];
      return [
        {
          x: shown.map.x,
          y: shown.grid[0],
          style: { color: "cross_entropy", width: 2.5 },
          name: "H(P, Q)",
        },
        {
          x: [0, 1],
          y: [shown.entropy, shown.entropy],
          style: { color: "truth", width: 1.5, dash: "dash" },
          name: "H(P)",
        },
      ];
    },
    paint(pen, shown) {
      if (shown.p.length !== 2) return;
      const { p, q, entropy, cross_entropy: cross, kl } = shown;
      const height = Math.min(cross, pen.frame.yRange[1]);
      pen.line([q[0], q[0]], [entropy, height], { color: "cross_entropy", width: 6, opacity: 0.3 });
      if (kl > 0.05 * pen.frame.yRange[1])
        pen.text(q[0], (entropy + height) / 2, "KL", {
          dx: q[0] > p[0] ? 16 : -16,
          color: "cross_entropy",
        });
      pen.dot(p[0], entropy, { fill: "ink" });
      pen.text(p[0], entropy, t("lowest at Q = P"), {
        dy: entropy > 0.1 ? 20 : -24,
        anchor: p[0] > 0.9 ? "end" : p[0] > 0.1 ? "middle" : "start",
      });
      pen.handle(q[0], height, "cross_entropy");
    },
    handles(shown) {
      if (shown.p.length !== 2) return [];
      const { q, cross_entropy: cross } = shown;
      return [{ x: q[0], y: Math.min(cross, shown.top), reach: 22, move: moveAlongCurve }];
    },
    click: moveAlongCurve,
  });

  /** @param {number} column @returns {(x: number, y: number) => void} */
  const mover = (column) => (x, y) => {
    const shares = [1 - x - y / 2, x - y / 2, y].map((share) => Math.max(0, share));
    const total = shares.reduce((a, b) => a + b);
    setValues(
      store,
      column,
      shares.map((share) => rounded(share / total, 3)),
    );
  };

  chartOf(view, triangle, {
    figure(shown) {
      if (shown.p.length !== 3) return null;
      const { top } = shown;
      // Cells outside the triangle get the highest value, and the pen paints over them.
      const heights = shown.grid.map((line) => line.map((height) => Math.min(height, top)));
      const map = contourTrace(
        shown.map.x,
        shown.map.y,
        heights,
        `H(P, Q) (${shown.unit})`,
        extent(heights.flat())[0],
      );
      const xaxis = { visible: false, range: [-0.08, 1.08], constrain: "domain" };
      const yaxis = {
        visible: false,
        range: [-0.1, 1.09],
        scaleanchor: "x",
        scaleratio: Math.sqrt(3) / 2,
        constrain: "domain",
      };
      return {
        traces: [{ ...map, hovertemplate: "", hoverinfo: "skip" }],
        layout: { xaxis, yaxis, margin: { l: 0, b: 0 } },
      };
    },
    paint(pen, shown) {
      if (shown.p.length !== 3) return;
      for (const side of [0, 1])
        pen.polygon(
          [
            [side, 0],
            [0.5, 1],
            [0.5, 2],
            [4 * side - 2, 2],
            [4 * side - 2, 0],
          ],
          { fill: "panel" },
        );
      pen.polygon(CORNERS, { stroke: "edge" });
      for (const [index, [x, y]] of CORNERS.entries())
        pen.text(x, y, shortened(shown.outcomes[index][0], 10), { dy: y ? -12 : 14, weight: 650 });
      for (const { side, name, color } of [
        { side: shown.p, name: "P", color: "ink" },
        { side: shown.q, name: "Q", color: "cross_entropy" },
      ]) {
        pen.handle(...inTriangle(side), color);
        pen.text(...inTriangle(side), name, { dx: name === "P" ? -17 : 17, color, weight: 700 });
      }
    },
    handles: (shown) =>
      [shown.q, shown.p].map(inTriangle).map(([x, y], index) => ({ x, y, move: mover(2 - index) })),
    click: mover(2),
    summary: (shown) =>
      t("Cross-entropy is lowest at P, where it is {entropy}. At Q it is {cross}.", {
        entropy: precise(shown.entropy),
        cross: precise(shown.cross_entropy),
      }),
  });
}
