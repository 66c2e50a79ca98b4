/** Unit tests have no page, and get English. @type {Record<string, string>} */
const messages = JSON.parse(globalThis.document?.getElementById("messages")?.textContent ?? "{}");

/**
 * Translate a text and fill its {placeholders}.
 * @param {string} text @param {Record<string, string | number>} [values] @returns {string}
 */
export function t(text, values = {}) {
  return (messages[text] ?? text).replace(/\{(\w+)\}/g, (whole, name) =>
    String(values[name] ?? whole),
  );
}
