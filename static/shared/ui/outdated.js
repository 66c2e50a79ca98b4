// Dims results that do not belong to what the controls say. styles/base.css lists what counts as a
// result; give anything else the class "result".

/** @typedef {"waiting" | "refused"} Reason */

/** @type {Map<unknown, {within: Element | string, reason: Reason}>} */
const marks = new Map();

/**
 * Set `data-outdated` on a part of the page. It stays until every owner has cleared its mark.
 * @param {unknown} owner @param {Reason | null} reason null clears @param {Element | string} [within] it, or a selector
 */
export function markOutdated(owner, reason, within = "main") {
  if ((marks.get(owner)?.reason ?? null) === reason) return;
  if (reason) marks.set(owner, { within, reason });
  else marks.delete(owner);
  for (const element of typeof within === "string" ? document.querySelectorAll(within) : [within]) {
    const reasons = [...marks.values()]
      .filter((mark) =>
        typeof mark.within === "string" ? element.matches(mark.within) : element === mark.within,
      )
      .map((mark) => mark.reason);
    const worst = reasons.includes("refused") ? "refused" : reasons[0];
    if (worst) element.setAttribute("data-outdated", worst);
    else element.removeAttribute("data-outdated");
    element.ariaBusy = reasons.includes("waiting") ? "true" : null;
  }
}
