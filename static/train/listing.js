// Python code, made ready to read.

const KEPT_LINES = 2;
// The lines of numbers or names between a bracket that ends a line and the one that closes it.
const LONG_LITERAL = /(?<=\[\n)(?: {4}.*\n){5,}(?=\])/g;
// A # inside quotes starts no comment.
const COMMENT = /^((?:[^#'"]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*)(#.*)$/;

/** Shorten the data, so that the loop is in view. @param {string} code @param {(count: number) => string} note */
export const folded = (code, note) =>
  code.replace(LONG_LITERAL, (block) => {
    const lines = block.trimEnd().split("\n");
    return [...lines.slice(0, KEPT_LINES), `    # ${note(lines.length - KEPT_LINES)}\n`].join("\n");
  });

/** @param {string} line @returns {string[]} its code and its comment */
export const splitComment = (line) =>
  (line.includes("#") && line.match(COMMENT)?.slice(1)) || [line, ""];
