// What the browser remembers. Storage may be blocked or full; the page then works without it.

/** @param {string} key @param {any} fallback @returns {any} */
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`logitlab.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value @returns {boolean} whether it was kept */
export function remember(key, value) {
  try {
    localStorage.setItem(`logitlab.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
