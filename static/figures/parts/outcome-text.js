// Texts and outcomes: counting a text, splitting a message into outcomes, and joining it again.

import { t } from "../../shared/ui/i18n.js";
import { shortened } from "../../shared/ui/numbers.js";

/** @typedef {"characters" | "words"} Piece */

/** The names of characters that cannot be seen, and of the marks that stand for them. */
const NAMES = new Map([
  [" ", "␣"],
  ["\n", "↵"],
  ["\t", "⇥"],
  ["␣", "\\␣"],
  ["↵", "\\↵"],
  ["⇥", "\\⇥"],
]);
const CHARACTERS = new Map([...NAMES].map(([character, name]) => [name, character]));

/** @param {string} text @param {Piece} what @returns {Generator<string>} the name of each piece */
function* piecesOf(text, what) {
  // Korean from a Mac may come as separate letters; composed, each syllable is one character.
  const composed = text.normalize("NFC").replace(/\r\n?/g, "\n");
  const granularity = what === "words" ? "word" : "grapheme";
  for (const piece of new Intl.Segmenter(undefined, { granularity }).segment(composed)) {
    if (what === "characters") yield NAMES.get(piece.segment) ?? piece.segment;
    else if (piece.isWordLike) yield piece.segment.toLowerCase();
  }
}

/** Counts, most frequent first. @param {string} text @param {Piece} what @returns {{names: string[], values: string[]}} */
export function count(text, what) {
  const counts = new Map();
  for (const name of piecesOf(text, what)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1]);
  return { names: sorted.map(([name]) => name), values: sorted.map(([, times]) => String(times)) };
}

/** Whether the outcomes are the characters of a text, which need no space between them.
 * @param {string[]} names @param {string} pasting */
export const areCharacters = (names, pasting) =>
  (pasting === "characters" || names.some((name) => CHARACTERS.has(name))) &&
  names.every((name) => CHARACTERS.has(name) || [...piecesOf(name, "characters")].length === 1);

/** Take the longest name each time. @param {string} text @param {Map<string, number>} rowOf
 * @returns {{rows: number[], unknown?: string, hasSkipped?: boolean}} */
function longestNames(text, rowOf) {
  const lengths = [...new Set([...rowOf.keys()].map((name) => name.length))].sort((a, b) => b - a);
  const rows = [];
  let hasSkipped = false;
  for (let at = 0; at < text.length; ) {
    const name = lengths.map((length) => text.slice(at, at + length)).find((n) => rowOf.has(n));
    const row = rowOf.get(name || (NAMES.get(text[at]) ?? ""));
    if (row !== undefined) rows.push(row);
    else if (/[\s,]/.test(text[at])) hasSkipped = true;
    else return { rows, unknown: text.slice(at).split(/\s/)[0] };
    at += name?.length || 1;
  }
  return { rows, hasSkipped };
}

/**
 * The row of each outcome in a message. A RangeError names what is not an outcome.
 * @param {string} message @param {string[]} names @param {string} pasting
 * @returns {{rows: number[], note: string}} the note says what is not sent
 */
export function splitMessage(message, names, pasting) {
  const rowOf = new Map(names.map((name, row) => [name.normalize("NFC"), row]));
  rowOf.delete("");
  const asCounted = (/** @type {Piece} */ what) => {
    const rows = [...piecesOf(message, what)].map((name) => rowOf.get(name) ?? -1);
    return rows.length > 0 && !rows.includes(-1) ? rows : null;
  };
  const characters = areCharacters(names, pasting) && asCounted("characters");
  if (characters) return { rows: characters, note: "" };
  const { rows, unknown, hasSkipped } = longestNames(message.normalize("NFC"), rowOf);
  const skipped = t("Spaces and commas that are not outcomes are not sent.");
  if (unknown === undefined) return { rows, note: hasSkipped ? skipped : "" };
  const words = asCounted("words");
  if (words)
    return { rows: words, note: t("Only the words are sent, without case or punctuation.") };
  throw new RangeError(
    t("{name} is not one of the outcomes.", { name: `“${shortened(unknown, 20)}”` }),
  );
}

/** @param {number[]} rows @param {string[]} names @param {string} pasting */
export const joinMessage = (rows, names, pasting) =>
  areCharacters(names, pasting)
    ? rows.map((row) => CHARACTERS.get(names[row]) ?? names[row]).join("")
    : rows.map((row) => names[row]).join(" ");
