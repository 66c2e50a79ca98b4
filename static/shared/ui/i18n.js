/** @type {Record<string, string>} */
const messages = JSON.parse(document.getElementById("messages").textContent);

/**
 * Translate a text and fill its {placeholders}.
 * @param {string} text @param {Record<string, string | number>} [values] @returns {string}
 */
export function t(text, values = {}) {
  return (messages[text] ?? text).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
