// Bringing an element into view. `scrollIntoView` would also scroll a site that embeds this page.

const MARGIN = 16;

/** Scroll as little as will do; of a tall element, show the top. @param {Element} element */
export function reveal(element) {
  for (let around = element.parentElement; around; around = around.parentElement) {
    const view =
      around === document.documentElement
        ? { top: 0, bottom: innerHeight }
        : around.getBoundingClientRect();
    const { top, bottom } = element.getBoundingClientRect();
    around.scrollTop += Math.min(
      top - view.top - MARGIN,
      Math.max(0, bottom - view.bottom + MARGIN),
    );
  }
}

/** Charts and tables that are still loading push an element away, so follow it until the user
 * takes over. @param {() => Element | undefined} find */
export function keepRevealed(find) {
  const observer = new ResizeObserver(() => {
    const element = find();
    if (element) reveal(element);
  });
  for (const part of document.querySelectorAll("body, .panel")) observer.observe(part);
  for (const type of ["pointerdown", "wheel", "keydown"])
    addEventListener(type, () => observer.disconnect(), { once: true, capture: true });
}
