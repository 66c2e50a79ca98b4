// Which of a chart's value labels can be read.

import { clamp } from "../ui/numbers.js";

// In ems. It is an estimate, because a saved picture is lettered by whatever opens it.
const CHARACTER_WIDTH = 0.56;

/**
 * Moves each label into the box, and leaves out those that run into another.
 * @param {{text: string, left: number, top: number}[]} labels by their centres, in pixels
 * @param {import("./pen.js").Box} box @param {number} size of the type
 */
export function legible(labels, [x, y, width, height], size) {
  const placed = labels.map(({ text, left, top }) => {
    const half = (CHARACTER_WIDTH * size * text.length) / 2;
    return {
      text,
      half,
      left: clamp(left, x + half, x + width - half),
      top: clamp(top, y + size / 2, y + height - size / 2),
    };
  });
  return placed.filter((one) =>
    placed.every(
      (other) =>
        other === one ||
        Math.abs(other.top - one.top) >= size ||
        Math.abs(other.left - one.left) >= one.half + other.half,
    ),
  );
}
