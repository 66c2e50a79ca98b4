// Messages at the foot of the window. Each topic shows one at most.

import { byId, html } from "./dom.js";
import { t } from "./i18n.js";

const BRIEF_MILLISECONDS = 4000;

/** @type {Map<unknown, HTMLElement>} */
const shown = new Map();

/** @param {unknown} topic */
export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** @param {unknown} topic @param {string} role @param {(string | Node)[]} content */
function show(topic, role, content) {
  dismiss(topic);
  const close = { class: "quiet", "aria-label": t("Close"), onclick: () => dismiss(topic) };
  const notice = html("div", { class: "notice", role }, ...content, html("button", close, "✕"));
  shown.set(topic, notice);
  byId("notices").append(notice);
  return notice;
}

/** Show a problem. It stays until it is dismissed, or the user closes it. @param {unknown} topic @param {string} text */
export function complain(topic, text) {
  for (const [other, notice] of shown) if (notice.firstChild?.textContent === text) dismiss(other);
  show(topic, "alert", [text]);
}

/** Show a message that stays until the user closes it. @param {unknown} topic @param {...(string | Node)} content */
export const inform = (topic, ...content) => show(topic, "status", content);

/** Show a message that disappears after a moment. @param {unknown} topic @param {string} text */
export function confirmBriefly(topic, text) {
  const notice = inform(topic, text);
  setTimeout(() => notice.remove(), BRIEF_MILLISECONDS);
}
