// Numbers that stay true when they are rounded for reading.

import { bracketed, fixed, percent, precise } from "../../../shared/ui/numbers.js";

const MAX_DIGITS = 17;

/** Only all is 100% and only none is 0%. @param {number} share @param {number} [decimals] at least */
export function exactShare(share, decimals = 0) {
  const distance = 100 * Math.min(share, 1 - share);
  const needed = distance > 0 ? Math.ceil(-Math.log10(2 * distance) + 1e-9) : 0;
  return percent(share, Math.max(decimals, needed));
}

/** Two decimals, or more if the significant digits need them. @param {number} value @param {number} digits */
function factor(value, digits) {
  const short = Number(value.toPrecision(digits));
  const isShort = Math.abs(short) < 1e6 && Number(short.toFixed(2)) === short;
  return { value: short, text: isShort ? fixed(short) : precise(short, digits) };
}

/**
 * “a × b =” and the product, with as many digits in a and b as it takes to multiply out.
 * @param {number} a @param {number} b @returns {[string, string]}
 */
export function multiplication(a, b) {
  const product = fixed(a * b);
  for (let digits = 3; ; digits += 1) {
    const [left, right] = [factor(a, digits), factor(b, digits)];
    if (fixed(left.value * right.value) === product || digits === MAX_DIGITS)
      return [`${left.text} × ${bracketed(right.text)} =`, product];
  }
}
