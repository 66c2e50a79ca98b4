// Pasted numbers or text, turned into outcomes. A RangeError says what could not be read.

import { t } from "../shared/ui/i18n.js";
import { parseNumber } from "../shared/ui/numbers.js";

/** @typedef {[name: string | null, value: string][]} Entries */

/** @param {string} text */
const short = (text) => (text.length > 30 ? `${text.slice(0, 30)}…` : text);

/** @param {string} value @param {boolean} isCommaDecimal */
function checked(value, isCommaDecimal) {
  const text = isCommaDecimal ? value.replace(",", ".") : value;
  if (text.includes(",")) {
    throw new RangeError(
      t(
        "The comma in “{value}” could mark decimals, thousands or two values. Write decimals with a point, and no thousands mark.",
        { value: short(value) },
      ),
    );
  }
  if (!Number.isFinite(parseNumber(text)))
    throw new RangeError(t("“{value}” is not a number.", { value: short(value) }));
  return text;
}

/** @param {string} text @returns {Entries} */
export function readNumbers(text) {
  const clean = text
    .replace(/[[\](){}]/g, " ")
    .replace(/[ \t]*\/[ \t]*/g, "/")
    .replace(/ +%/g, "%")
    .trim();
  const lines = clean.split(/\r\n?|\n/).filter((line) => line.trim());
  const named = lines.map((line) =>
    line.trim().match(/^(.*?[^\s:=,;])\s*[\s:=,;]\s*([-−+]?[\d.][^\s;]*?)[,;]?$/),
  );
  const isName = (/** @type {string} */ word) =>
    word.split(/[\s,;]+/).some((part) => Number.isNaN(parseNumber(part)));
  const hasNames =
    named.every((match) => match && !/[:=]/.test(match[1])) &&
    named.some((match) => isName(match[1]) || /[:=]/.test(match[0]));
  let entries = hasNames
    ? named.map(([, name, value]) => [name.replace(/^["']|["']$/g, ""), value])
    : clean
        .split(/,?[\s;]+|,$/)
        .filter(Boolean)
        .map((value) => [null, value]);
  if (!hasNames && entries.length === 1)
    entries = entries[0][1].split(",").map((value) => [null, value]);
  const withComma = entries.map(([, value]) => value).filter((value) => value.includes(","));
  const isCommaDecimal =
    withComma.every((value) => /^\d+,\d+%?$/.test(value)) &&
    withComma.some((value) => /^0,|%$/.test(value) || (hasNames && !/,\d{3}$/.test(value)));
  return entries.map(([name, value]) => [name, checked(value, isCommaDecimal)]);
}

/** Counts, most frequent first. @param {string} text @param {"characters" | "words"} what @returns {Entries} */
export function count(text, what) {
  // Korean from a Mac may come as separate letters; composed, each syllable is one character.
  const composed = text.normalize("NFC").replace(/\r\n?/g, "\n");
  const segmenter = new Intl.Segmenter(undefined, {
    granularity: what === "words" ? "word" : "grapheme",
  });
  const counts = new Map();
  for (const { segment, isWordLike } of segmenter.segment(composed)) {
    const name = what === "words" ? segment.toLowerCase() : segment;
    if (what !== "words" || isWordLike) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([name, times]) => [visible(name), String(times)]);
}

/** @param {string} text */
export const visible = (text) =>
  text.replaceAll(" ", "␣").replaceAll("\n", "↵").replaceAll("\t", "⇥");

/** One row for each outcome, with a value from each side. @param {Entries[]} sides @returns {(string | null)[][]} */
export function combine(sides) {
  const empty = sides.findIndex((entries) => entries.length === 0);
  if (empty >= 0)
    throw new RangeError(t("{name} is empty. Give at least one value.", { name: "PQ"[empty] }));
  const maps = sides.map((entries) => new Map(entries));
  if (sides.every((entries, side) => !maps[side].has(null) && maps[side].size === entries.length)) {
    const names = new Set(sides.flat().map(([name]) => name));
    return [...names].map((name) => [name, ...maps.map((values) => values.get(name) ?? "0")]);
  }
  if (sides.at(-1).length !== sides[0].length) {
    throw new RangeError(
      t("P has {p} values but Q has {q}. Give both the same outcomes.", {
        p: sides[0].length,
        q: sides[1].length,
      }),
    );
  }
  return sides[0].map(([name], row) => [
    name ?? sides.at(-1)[row][0],
    ...sides.map((entries) => entries[row][1]),
  ]);
}
