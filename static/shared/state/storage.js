// What the browser remembers. Where storage is blocked or full, values last until the page is left.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @param {any} fallback @returns {any} */
export function recall(key, fallback) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`logitlab.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`logitlab.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
