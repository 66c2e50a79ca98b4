// Loss surfaces as contour maps, in neutral tones so that paths stand out on them.

import { asText } from "./plotly.js";
import { sized, tint, token } from "./theme.js";

export const surfaceColours = () => [
  [0, token("surface-low")],
  [1, token("surface-high")],
];

/** @param {number[]} x @param {number[]} y @param {number[][]} z @param {string} title of the height */
export const contourTrace = (x, y, z, title) => ({
  type: "contour",
  x,
  y,
  z,
  ncontours: 14,
  colorscale: surfaceColours(),
  line: { color: tint("ink", 0.22), width: 0.6 },
  colorbar: {
    thickness: sized(8),
    xpad: sized(4),
    ypad: 0,
    outlinewidth: 0,
    nticks: 5,
    exponentformat: "power",
    title: { text: asText(title), side: "right" },
  },
  hovertemplate: "(%{x:.3~g}, %{y:.3~g}): %{z:.4~g}<extra></extra>",
});
