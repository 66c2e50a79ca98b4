// Whether an element is in view, so that work for it can wait until it is.

import { busyWith } from "../state/activity.js";

// Work starts a little before the element arrives.
const MARGIN = "200px";

let isAllInSight = false;
globalThis.addEventListener?.("all-in-sight", () => {
  isAllInSight = true;
});

/** For printing. */
export const bringAllIntoSight = () => dispatchEvent(new Event("all-in-sight"));

/**
 * @param {Element} element @param {() => void} resume called when it comes into view, if it was missed
 * @returns {() => boolean} whether it is in view
 */
export function sightOf(element, resume) {
  let isNear = false;
  let isMissed = false;
  let onReport = () => {};
  /** @param {boolean} isSeen */
  function see(isSeen) {
    isNear = isSeen;
    if (!isNear || !isMissed) return;
    isMissed = false;
    resume();
  }
  addEventListener("all-in-sight", () => see(true));
  const observer = new IntersectionObserver(
    (entries) => {
      see(entries[entries.length - 1].isIntersecting || isAllInSight);
      onReport();
    },
    { rootMargin: MARGIN },
  );
  /** The observer always reports on a new element, and until then the page has not settled. */
  function look() {
    onReport();
    observer.disconnect();
    observer.observe(element);
    busyWith(
      new Promise((resolve) => {
        onReport = () => resolve(null);
      }),
    );
  }
  return () => {
    // The observer learns of a hidden tab a frame late.
    if (isNear && !element.closest("[hidden]")) return true;
    if (!isMissed) look();
    isMissed = true;
    return false;
  };
}
