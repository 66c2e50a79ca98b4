// Which of a chart's value labels can be read.

import { clamp } from "../ui/numbers.js";

// In ems. It is an estimate, because a saved picture is lettered by whatever opens it.
const CHARACTER_WIDTH = 0.56;

/**
 * Moves each label into the box. One that runs into another goes a little further from its bar, or
 * else is left out.
 * @param {{text: string, left: number, top: number, away: number}[]} labels by their centres, in
 *   pixels; `away` is 1 below a bar and −1 above it
 * @param {import("./pen.js").Box} box @param {number} size of the type
 */
export function legible(labels, [x, y, width, height], size) {
  /** @type {{text: string, left: number, top: number, half: number}[]} */
  const placed = [];
  for (const { text, away, ...wanted } of labels) {
    const half = (CHARACTER_WIDTH * size * text.length) / 2;
    const left = clamp(wanted.left, x + half, x + width - half);
    const beside = placed.filter((other) => Math.abs(other.left - left) < half + other.half);
    const top = [0, 1, 1.5]
      .map((lines) => clamp(wanted.top + away * lines * size, y + size / 2, y + height - size / 2))
      .find((top) => beside.every((other) => Math.abs(other.top - top) >= 0.95 * size));
    if (top !== undefined) placed.push({ text, left, top, half });
  }
  return placed;
}
