// Where a grid of heights, indexed [row][column], is above a level: marching squares.

import { clamp } from "../../shared/ui/numbers.js";

/** A cell's corners, once round it. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Where the level lies between two nodes, each [x, y, height]. @param {number[]} from @param {number[]} to @param {number} level */
function crossing(from, to, level) {
  const share = (level - from[2]) / (to[2] - from[2]) || 0;
  return [0, 1].map((axis) => from[axis] + share * (to[axis] - from[axis]));
}

/**
 * The closed outlines. A hole runs the other way round, so that they can be filled as one path.
 * @param {number[]} xs @param {number[]} ys @param {number[][]} heights @param {number} level
 */
export function ringsAbove(xs, ys, heights, level) {
  // All beyond the grid is below the level, which closes the outlines along its edge.
  const height = (/** @type {number} */ column, /** @type {number} */ row) =>
    column < 0 || row < 0 || column >= xs.length || row >= ys.length
      ? -Infinity
      : heights[row][column];
  const node = (/** @type {number[]} */ [column, row]) => [
    xs[clamp(column, 0, xs.length - 1)],
    ys[clamp(row, 0, ys.length - 1)],
    height(column, row),
  ];
  /** For each side of a cell that an outline crosses, the point and the next side. @type {Map<string, [number[], string]>} */
  const links = new Map();
  for (let row = -1; row < ys.length; row++)
    for (let column = -1; column < xs.length; column++) {
      let count = 0;
      for (const corner of CORNERS)
        if (height(column + corner[0], row + corner[1]) > level) count++;
      if (count % 4 === 0) continue;
      const cell = CORNERS.map(([right, up]) => [column + right, row + up]);
      const sides = cell.flatMap((from, at) => {
        const to = cell[(at + 1) % 4];
        const [a, b] = [node(from), node(to)];
        const leaves = a[2] > level;
        if (leaves === b[2] > level) return [];
        const name = `${from[0] + to[0]} ${from[1] + to[1]}`;
        return [{ name, leaves, point: crossing(a, b, level) }];
      });
      sides.forEach(({ name, leaves, point }, at) => {
        if (leaves) links.set(name, [point, sides[(at + 1) % sides.length].name]);
      });
    }
  const rings = [];
  for (let name of links.keys()) {
    const ring = [];
    for (let link = links.get(name); link; link = links.get(name)) {
      links.delete(name);
      ring.push(link[0]);
      name = link[1];
    }
    rings.push(ring);
  }
  return rings;
}

/** The same region as triangles. @param {number[]} xs @param {number[]} ys @param {number[][]} heights @param {number} level */
export function piecesAbove(xs, ys, heights, level) {
  const triangles = [];
  for (let row = 0; row < heights.length - 1; row++)
    for (let column = 0; column < xs.length - 1; column++) {
      const cell = CORNERS.map(([right, up]) => [
        xs[column + right],
        ys[row + up],
        heights[row + up][column + right],
      ]);
      const piece = cell.flatMap((from, at) => {
        const to = cell[(at + 1) % 4];
        const kept = from[2] > level ? [from] : [];
        return from[2] > level === to[2] > level ? kept : [...kept, crossing(from, to, level)];
      });
      for (let at = 2; at < piece.length; at++)
        triangles.push([piece[0], piece[at - 1], piece[at]]);
    }
  return triangles;
}
