// Loss surfaces as contour maps, in neutral tones so that paths stand out on them.

import { extent, plain } from "../ui/numbers.js";
import { asText } from "./plotly.js";
import { sized, tint, token } from "./theme.js";

/**
 * Levels are even in the square root of the height, so the valley floor gets contours too.
 * @param {number[]} x @param {number[]} y @param {number[][]} heights @param {string} title of the height
 * @param {number} [floor] the height that the square root starts from
 */
export function contourTrace(x, y, heights, title, floor = 0) {
  const level = (/** @type {number} */ height) => Math.sqrt(Math.max(0, height - floor));
  const [low, high] = extent(heights.flat());
  const ticks = [0.03, 0.2, 0.6].map((share) =>
    Number((low + share * (high - low)).toPrecision(2)),
  );
  return {
    type: "contour",
    x,
    y,
    z: heights.map((line) => line.map(level)),
    customdata: heights,
    ncontours: 16,
    colorscale: [
      [0, token("surface-low")],
      [1, token("surface-high")],
    ],
    line: { color: tint("ink", 0.22), width: 0.6 },
    colorbar: {
      thickness: sized(8),
      xpad: sized(4),
      ypad: 0,
      outlinewidth: 0,
      tickvals: ticks.map(level),
      ticktext: ticks.map((tick) => plain(tick, 2)),
      title: { text: asText(title), side: "right", font: { size: sized(12) } },
    },
    hovertemplate: "(%{x:.3~g}, %{y:.3~g}): %{customdata:.4~g}<extra></extra>",
  };
}
