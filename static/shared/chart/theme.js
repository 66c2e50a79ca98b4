// The CSS tokens, for what is drawn by script.

const known = new Map();
export const forgetTokens = () => known.clear();
addEventListener("appearance", forgetTokens);

/** @param {string} name @returns {string} */
export function token(name) {
  if (!known.has(name)) {
    const style = getComputedStyle(document.documentElement);
    known.set(name, style.getPropertyValue(name === "font-size" ? name : `--${name}`).trim());
  }
  return known.get(name);
}

/** @param {string} name @returns {number[]} red, green and blue */
export const channels = (name) =>
  [1, 3, 5].map((at) => Number.parseInt(token(name).slice(at, at + 2), 16));

/** @param {string} name @param {number} opacity */
export const tint = (name, opacity) => `rgba(${channels(name)},${opacity})`;

/** Pixels that grow with the page's type. @param {number} pixels */
export const sized = (pixels) => (pixels * Number.parseFloat(token("font-size"))) / 14;

/** A line's width in pixels. @param {number} pixels */
export const stroked = (pixels) => sized(pixels) * Number(token("stroke"));

export const wantsLessMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
