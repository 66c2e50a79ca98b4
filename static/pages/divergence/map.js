// Cross-entropy for every Q: a curve for two outcomes, a triangle for three.

import { Chart } from "../../shared/chart/chart.js";
import { contourTrace } from "../../shared/chart/contours.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, extent, precise, rounded, roundUp, shortened } from "../../shared/ui/numbers.js";

const CORNERS = [
  [0, 0],
  [1, 0],
  [0.5, 1],
];

/** @param {number[]} distribution of three outcomes @returns {[number, number]} */
const inTriangle = ([, second, third]) => [second + third / 2, third];

/** @param {import("../distribution/editor.js").Editor} editor @param {() => any} shownOf @returns {Chart[]} */
export function mapCharts(editor, shownOf) {
  const withOutcomes = (/** @type {number} */ count) =>
    shownOf()?.map && shownOf().p.length === count ? shownOf() : null;
  /** The top of the scale: cross-entropy grows without bound at the edges, so it is cut off. */
  const ceiling = (/** @type {any} */ { map }) => {
    const heights = map.cross_entropy
      .flat()
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    return roundUp(heights[Math.floor(0.92 * heights.length)]);
  };

  const moveAlongCurve = (/** @type {number} */ x) =>
    editor.setValues(
      2,
      [x, 1 - x].map((q) => clamp(rounded(q), 0, 1)),
    );

  const curve = new Chart("curve", {
    figure() {
      const shown = withOutcomes(2);
      if (!shown) return null;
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
            range: [-0.03, 1].map((share) => share * ceiling(shown)),
          },
        },
      };
    },
    lines() {
      const shown = withOutcomes(2);
      if (!shown) return [];
      return [
        {
          x: shown.map.x,
          y: shown.map.cross_entropy[0],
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
    paint(pen) {
      if (!withOutcomes(2)) return;
      const { p, q, entropy, cross_entropy: cross, kl } = shownOf();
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
    handles() {
      if (!withOutcomes(2)) return [];
      const { q, cross_entropy: cross } = shownOf();
      return [{ x: q[0], y: Math.min(cross, ceiling(shownOf())), reach: 22, move: moveAlongCurve }];
    },
    click: moveAlongCurve,
  });

  /** @param {number} column @returns {(x: number, y: number) => void} */
  const mover = (column) => (x, y) => {
    const shares = [1 - x - y / 2, x - y / 2, y].map((share) => Math.max(0, share));
    const total = shares.reduce((a, b) => a + b);
    editor.setValues(
      column,
      shares.map((share) => rounded(share / total, 3)),
    );
  };

  const triangle = new Chart("triangle", {
    figure() {
      const shown = withOutcomes(3);
      if (!shown) return null;
      const top = ceiling(shown);
      // Cells outside the triangle get the highest value, and the pen paints over them.
      const heights = shown.map.cross_entropy.map((line) =>
        line.map((height) => Math.min(height ?? top, top)),
      );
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
    paint(pen) {
      const shown = withOutcomes(3);
      if (!shown) return;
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
      for (const [side, name, color] of [
        [shown.p, "P", "ink"],
        [shown.q, "Q", "cross_entropy"],
      ]) {
        pen.handle(...inTriangle(side), color);
        pen.text(...inTriangle(side), name, { dx: name === "P" ? -17 : 17, color, weight: 700 });
      }
    },
    handles: () =>
      [shownOf().q, shownOf().p]
        .map(inTriangle)
        .map(([x, y], index) => ({ x, y, move: mover(2 - index) })),
    click: mover(2),
    summary: () =>
      t("Cross-entropy is lowest at P, where it is {entropy}. At Q it is {cross}.", {
        entropy: precise(shownOf().entropy),
        cross: precise(shownOf().cross_entropy),
      }),
  });

  return [curve, triangle];
}
