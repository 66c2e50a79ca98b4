// Python code, made ready to read.

const KEPT_LINES = 2;
// The lines of numbers or names between a bracket that ends a line and the one that closes it.
const LONG_LITERAL = /(?<=\[\n)(?: {4}.*\n){5,}(?=\])/g;
// A # inside quotes starts no comment.
const COMMENT = /^((?:[^#'"]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*)(#.*)$/;

/** @typedef {(count: number) => string} Note says how many lines are left out */

/** @param {string} block @param {Note} note */
function shortened(block, note) {
  const lines = block.trimEnd().split("\n");
  return [...lines.slice(0, KEPT_LINES), `    # ${note(lines.length - KEPT_LINES)}\n`].join("\n");
}

/** Shorten the data, so that the loop is in view. @param {string} code @param {Note} note */
export const folded = (code, note) => code.replace(LONG_LITERAL, (block) => shortened(block, note));

/** Put the data back into a part of the folded code. @param {string} part @param {string} code @param {Note} note */
export const unfolded = (part, code, note) =>
  [...code.matchAll(LONG_LITERAL)].reduce(
    (text, [block]) => text.replace(shortened(block, note), () => block),
    part,
  );

/** @param {string} line @returns {string[]} its code and its comment */
export const splitComment = (line) =>
  (line.includes("#") && line.match(COMMENT)?.slice(1)) || [line, ""];
