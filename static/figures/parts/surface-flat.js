// One loss as a contour map, with its plateau and its path.

import { Chart } from "../../shared/chart/chart.js";
import { contourTrace } from "../../shared/chart/contours.js";
import { lineKey } from "../../shared/chart/plotly.js";
import { pathInWords } from "../../shared/chart/summary.js";
import { tint } from "../../shared/chart/theme.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, lossLine } from "../../shared/ui/losses.js";
import { partOf } from "./by-loss.js";

const MARKED_STEPS = 40;

const last = (/** @type {number[]} */ values) => values[values.length - 1];

/** A little room, so that a path along the edge shows whole. @param {number[]} values */
function withRim(values) {
  const rim = 0.03 * (last(values) - values[0]);
  return [values[0] - rim, last(values) + rim];
}

/** @param {{x: number[], y: number[]}} grids @param {number[][]} plateau */
const plateauTrace = (grids, plateau) => ({
  type: "contour",
  x: grids.x,
  y: grids.y,
  z: plateau,
  contours: { type: "constraint", operation: "<", value: 0 },
  // Plotly fills where the constraint fails.
  fillcolor: tint("plateau", 0.3),
  line: { color: tint("plateau", 1), width: 1.5 },
  hoverinfo: "skip",
  showlegend: true,
  name: t("plateau"),
});

/** @param {import("../loss-surfaces.js").Surfaces} surfaces @param {import("../../shared/ui/losses.js").LossName} loss @param {HTMLElement} box */
export function flatChart(surfaces, loss, box) {
  function figure() {
    const { grids } = surfaces;
    if (!grids) return null;
    const { plateau, [surfaces.height]: heights } = partOf(grids, loss);
    const hasPlateau = plateau.some((line) => line.some((value) => value > 0));
    const [xaxis, yaxis] = [grids.x, grids.y].map((values, index) => ({
      title: surfaces.titles[index],
      range: withRim(values),
    }));
    const map = {
      ...contourTrace(grids.x, grids.y, heights, surfaces.heightTitle()),
      hovertemplate: "",
      hoverinfo: "none",
    };
    return {
      traces: [
        map,
        lineKey(t("descent"), lossLine(loss)),
        ...(hasPlateau ? [plateauTrace(grids, plateau)] : []),
      ],
      layout: { xaxis, yaxis, margin: { t: 30 } },
    };
  }

  /** @param {import("../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    const { grids, hovered, paths } = surfaces;
    if (grids && hovered) {
      pen.vertical(grids.x[hovered[0]], { color: "ink", width: 0.75, dash: "dot" });
      pen.horizontal(grids.y[hovered[1]], { color: "ink", width: 0.75, dash: "dot" });
    }
    if (paths) {
      const { x, y } = paths[loss];
      pen.line(x, y, { ...lossLine(loss), halo: true });
      // A dot for each early step shows how fast the descent moves.
      for (let step = 1; step < Math.min(MARKED_STEPS, x.length); step++)
        pen.dot(x[step], y[step], { fill: loss, radius: 2.8, stroke: "" });
      pen.dot(last(x), last(y), { fill: loss, radius: 6 });
    }
    pen.handle(...surfaces.start());
    pen.text(...surfaces.start(), t("start"), { dy: surfaces.start()[1] > 0 ? 17 : -17 });
  }

  return new Chart(box, {
    figure,
    summary: () => descentInWords(surfaces, loss),
    paint,
    handles: () => [{ x: surfaces.start()[0], y: surfaces.start()[1], move: surfaces.moveStart }],
    click: surfaces.moveStart,
    on: {
      plotly_hover: ({ points }) => surfaces.hover(points[0]),
      plotly_unhover: () => surfaces.hover(null),
    },
  });
}

/** @param {import("../loss-surfaces.js").Surfaces} surfaces @param {import("../../shared/ui/losses.js").LossName} loss */
export function descentInWords({ paths }, loss) {
  if (!paths) return "";
  const { x, y } = paths[loss];
  return pathInWords(LOSS_NAMES[loss], [x[0], y[0]], [last(x), last(y)]);
}
