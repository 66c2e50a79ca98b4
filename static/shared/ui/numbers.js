// Numbers as people read and type them.

import { t } from "./i18n.js";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {number | null} value @param {(value: number) => string} write */
function spell(value, write) {
  if (value === null) return t("undefined");
  const text = Number.isFinite(value) ? write(value) : String(value).replace("Infinity", "∞");
  return text.replace(/^-(?=[0.]*$)/, "").replaceAll("-", "−");
}

/** @param {number} value @param {number} digits */
function scientific(value, digits) {
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  return `${mantissa}×10${raised(Number(exponent))}`;
}

/** @param {number} exponent a whole number */
const raised = (exponent) =>
  String(exponent).replace(/./g, (sign) => SUPERSCRIPTS[Number(sign)] ?? "⁻");

/** @param {number} exponent a whole number */
export const powerOfTen = (exponent) =>
  Math.abs(exponent) <= 3 ? plain(10 ** exponent) : `10${raised(exponent)}`;

/** A steady number of decimals, for numbers that move. @param {number | null} value @param {number} [decimals] */
export const fixed = (value, decimals = 2) =>
  spell(value, (v) => (Math.abs(v) < 1e6 ? v.toFixed(decimals) : scientific(v, 3)));

/** Significant digits: a tiny value never shows as 0. @param {number | null} value @param {number} [digits] */
export const precise = (value, digits = 4) =>
  spell(value, (v) => {
    if (v === 0) return "0";
    const size = Math.abs(v);
    if (size < 1e-4 || size >= 1e6) return scientific(v, digits);
    return size >= 10 ** digits - 0.5 ? v.toFixed(0) : v.toPrecision(digits);
  });

/** Short, without trailing zeros, and readable again by `parseNumber`. @param {number | null} value @param {number} [digits] */
export const plain = (value, digits = 6) =>
  spell(value, (v) => {
    const near = Number.isInteger(v) && Math.abs(v) <= 1e12 ? v : Number(v.toPrecision(digits));
    const [full, short] = [String(near), near.toExponential().replace("e+", "e")];
    const isExtreme = Math.abs(near) >= 1e9 || Math.abs(near) < 1e-4;
    return isExtreme && short.length < full.length ? short : full;
  });

/** For a field: `plain`, with the digits that it takes to tell 0.9999997 from 1. @param {number} value */
export function typable(value) {
  const gap = Math.abs(1 - value);
  const isNearOne = gap > 1e-14 && plain(value) === "1";
  return isNearOne ? plain(value, 1 - Math.floor(Math.log10(gap))) : plain(value);
}

/** Never 0% or 100% unless it is so: 99.6%, then >99.99%. @param {number | null} share @param {number} [decimals] */
export const percent = (share, decimals = 1) =>
  spell(share, (v) => {
    const most = Math.max(decimals, 2);
    for (let places = decimals; places <= most; places += 1) {
      const text = (100 * v).toFixed(places);
      if (v <= 0 || v >= 1 || Number(text) % 100 !== 0) return `${text}%`;
    }
    const least = 10 ** -most;
    return v < 0.5 ? `<${least.toFixed(most)}%` : `>${(100 - least).toFixed(most)}%`;
  });

/**
 * Numbers for a line of working that a reader can check. The operands get as many digits as it takes
 * for them, as printed, to give the printed result:
 * `working([0.125, 4], (a, b) => a * b, 0.5, fixed)` is ["0.125", "4", "0.50"].
 * @param {number[]} operands @param {(...operands: number[]) => number} combine what the reader would do
 * @param {number} result the engine's @param {(value: number) => string} [write] prints the result
 * @param {number} [least] digits in an operand
 * @returns {string[]} the operands, then the result
 */
export function working(operands, combine, result, write = precise, least = 2) {
  const printed = write(result);
  const fitsWith = (/** @type {number} */ digits) =>
    write(combine(...operands.map((value) => parseNumber(plain(value, digits))))) === printed;
  let digits = least;
  while (digits < 17 && !fitsWith(digits)) digits += 1;
  return [...operands.map((value) => plain(value, digits)), printed];
}

/** @param {number} count */
export const whole = (count) => count.toLocaleString("en");

/** Brackets keep a negative number apart from the sign before it. @param {string} text */
export const bracketed = (text) => (text.startsWith("−") ? `(${text})` : text);

/** Wide digits and ½ in ordinary signs. 1½ and 10² must not run together into 11/2 and 102. @param {string} typed */
const spelledOut = (typed) =>
  typed
    .replace(/\p{No}/gu, " $&")
    .normalize("NFKC")
    .trim();

/** Reads 0.5, −2, 1e-3, 1/3, ½, 25% and ∞; anything else is NaN. @param {string} typed @returns {number} */
export function parseNumber(typed) {
  const text = spelledOut(typed).replace(/[−–]/g, "-");
  const parts = text.split(/[/⁄]/);
  if (parts.length === 2) return parseNumber(parts[0]) / parseNumber(parts[1]);
  if (/^[^%]+%$/.test(text)) return parseNumber(text.slice(0, -1)) / 100;
  if (/^[+-]?(∞|inf|infinity)$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}

/**
 * Reads a field that holds one number, so a comma cannot be a separator: 0,8 is 0.8.
 * @param {string} typed @param {string} [locale] decides what 1,250 means; the browser's by default
 */
export function parseTyped(typed, locale) {
  const text = spelledOut(typed);
  const looksGrouped = /^[+−-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  const isGrouped = looksGrouped && (0.5).toLocaleString(locale).includes(".");
  return parseNumber(text.replaceAll(",", isGrouped ? "" : "."));
}

/** Odds are also written 3:1, 3 to 1 or 3 대 1. @param {string} typed */
export const parseOdds = (typed) => parseTyped(typed.replace(/\s*([:：]|\bto\b|대)\s*/i, "/"));

/** The power of ten of a number's last written digit: −2 for 0.25. @param {number} value */
export function lastPlace(value) {
  const [mantissa, exponent = "0"] = typable(value).replaceAll("−", "-").split("e");
  return Number(exponent) - (mantissa.split(".")[1]?.length ?? 0);
}

/** @param {number} value @param {number} steps @param {number} place a step is 10 to this power */
export const stepped = (value, steps, place) =>
  Number.isFinite(value) ? Number(`${Math.round(value / 10 ** place) + steps}e${place}`) : value;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {number} value @param {number} [decimals] */
export const rounded = (value, decimals = 2) => Number(value.toFixed(decimals));

/** NaN if there are none. @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {number} from @param {number} to @param {number} count @returns {number[]} */
export const evenly = (from, to, count) =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

/** The next round number at or above `size`, so that axes seldom change. @param {number} size */
export function roundUp(size) {
  const unit = 10 ** Math.floor(Math.log10(size));
  return (
    unit * ([1, 1.5, 2, 3, 4, 6, 8].find((factor) => factor * unit >= size * (1 - 1e-12)) ?? 10)
  );
}

/** The least and greatest finite value. @param {Iterable<number>} values @returns {[number, number]} */
export function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? [low, high] : [0, 0];
}

/** JSON in which non-finite numbers are strings, as the API has them. @param {unknown} value */
export const toJson = (value) =>
  JSON.stringify(value, (_, v) => (typeof v === "number" && !Number.isFinite(v) ? String(v) : v));

/** A, B, …, Z, then numbers. @param {number} index */
export const letter = (index) => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1));

/** How far an axis must reach from 0 to hold the finite values: a round number, at least `least`. @param {number} least @param {number[]} values */
export function reachFor(least, values) {
  const [low, high] = extent(values);
  const size = Math.min(1e300, Math.max(-low, high));
  return size <= least ? least : roundUp(1.05 * size);
}

/** @param {string} text @param {number} longest in characters */
export function shortened(text, longest) {
  const characters = [...text];
  return characters.length > longest ? `${characters.slice(0, longest - 1).join("")}…` : text;
}
