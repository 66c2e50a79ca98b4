// Other ways to lay out the pasted numbers, for when their printout does not say what was meant.

/** @typedef {number[] | number[][]} Numbers */
/** @typedef {{logits: Numbers, labels: Numbers}} Batch */

/** @param {Numbers} numbers @returns {numbers is number[][]} */
const hasRows = (numbers) => Array.isArray(numbers[0]);

/** @param {Numbers} numbers @returns {number[]} */
export const shapeOf = (numbers) =>
  hasRows(numbers) ? [numbers.length, numbers[0].length] : [numbers.length];

/** @param {Numbers} first @param {Numbers} second */
const areAlike = (first, second) => shapeOf(first).join() === shapeOf(second).join();

/** @param {number[][]} rows */
const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));

/** @type {Record<string, (batch: Batch) => Batch>} */
const LAYOUTS = {
  flat: ({ logits, labels }) => ({ logits: logits.flat(), labels: labels.flat() }),
  rows({ logits, labels }) {
    const numbers = logits.flat();
    const width = numbers.length / labels.length;
    if (!Number.isInteger(width) || width === 1) return { logits, labels };
    const rows = labels.map((_, row) => numbers.slice(row * width, (row + 1) * width));
    return { logits: rows, labels };
  },
  transposed({ logits, labels }) {
    if (!hasRows(logits)) return { logits, labels };
    const turned = hasRows(labels) && areAlike(logits, labels) ? transposed(labels) : labels;
    return { logits: transposed(logits), labels: turned };
  },
};

/** A layout that does not fit the numbers leaves them as they are.
 * @param {Batch} batch @param {string} layout empty for the shape that was read @returns {Batch} */
export const laidOut = ({ logits, labels }, layout) =>
  layout ? LAYOUTS[layout]({ logits, labels }) : { logits, labels };

/** Where the user's own tensors have the classes, for a fix that has to make rows of them.
 * @param {Batch & {class_axis: -1 | 0 | 1 | null}} given @param {string} layout */
export function classAxis({ logits, labels, class_axis }, layout) {
  if (layout === "rows") return class_axis ?? -1;
  const areBothTurned = hasRows(logits) && (!hasRows(labels) || areAlike(logits, labels));
  return layout === "transposed" && areBothTurned ? 0 : class_axis;
}
