// Dims results that do not belong to what the controls say. styles/base.css lists what counts as a
// result; give anything else the class "result".

import { all } from "./dom.js";

/** @typedef {"waiting" | "refused"} Reason */

/** @type {Map<unknown, {within: Element, reason: Reason}>} */
const marks = new Map();

/**
 * Set `data-outdated` on a part of the page. It stays until every owner has cleared its mark.
 * @param {unknown} owner @param {Reason | null} reason null clears @param {Element} [within]
 */
export function markOutdated(owner, reason, within = all("main")[0]) {
  if ((marks.get(owner)?.reason ?? null) === reason) return;
  if (reason) marks.set(owner, { within, reason });
  else marks.delete(owner);
  const reasons = [...marks.values()].flatMap((mark) =>
    mark.within === within ? mark.reason : [],
  );
  const worst = reasons.includes("refused") ? "refused" : reasons[0];
  if (worst) within.setAttribute("data-outdated", worst);
  else within.removeAttribute("data-outdated");
  within.ariaBusy = reasons.includes("waiting") ? "true" : null;
}
