// A model's calibration, as dots that grow with their rows.

/** @typedef {{predicted: number[], observed: number[], rows: number[]}} Calibration */

/** @param {import("../../shared/chart/pen.js").Pen} pen @param {Calibration} calibration @param {string} fill */
export function paintBins(pen, { predicted, observed, rows }, fill, growth = 6) {
  const most = Math.max(...rows);
  for (const [at, count] of rows.entries())
    pen.dot(predicted[at], observed[at], { fill, radius: 3 + growth * Math.sqrt(count / most) });
}
