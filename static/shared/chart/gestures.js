// Dragging and clicking on a chart, by mouse, pen or finger.

import { clamp } from "../ui/numbers.js";
import { sized } from "./theme.js";

const CLICK_SLACK = 4;

/**
 * @typedef {object} Handle something to drag; a null coordinate is within reach anywhere
 * @property {number | null} x
 * @property {number | null} y
 * @property {(x: number, y: number) => void} move
 * @property {() => void} [click] pressed and released in place
 * @property {number} [reach] in pixels
 */

/** @param {import("./chart.js").Chart} chart */
export function listenForGestures(chart) {
  const { element } = chart;

  /** @param {PointerEvent} event */
  function pixelsOf(event) {
    const bounds = element.getBoundingClientRect();
    return [event.clientX - bounds.left, event.clientY - bounds.top];
  }

  /** @param {PointerEvent} event */
  function dataOf(event) {
    const [left, top] = pixelsOf(event);
    const [x, y, width, height] = chart.frame.box;
    return chart.frame.dataAt(clamp(left, x, x + width), clamp(top, y, y + height));
  }

  /** @param {PointerEvent} event */
  function isInside(event) {
    if (!chart.frame || event.target.closest(".chart-tools")) return false;
    const [left, top] = pixelsOf(event);
    const [x, y, width, height] = chart.frame.box;
    return left >= x && left <= x + width && top >= y && top <= y + height;
  }

  /** @param {PointerEvent} event @returns {Handle | undefined} */
  function handleUnder(event) {
    const [left, top] = pixelsOf(event);
    const slack = event.pointerType === "touch" ? 12 : 0;
    let best = { distance: Infinity };
    for (const handle of chart.options.handles?.() ?? []) {
      const distance = Math.hypot(
        handle.x === null ? 0 : chart.frame.left(handle.x) - left,
        handle.y === null ? 0 : chart.frame.top(handle.y) - top,
      );
      const isNear = distance <= sized(handle.reach ?? 16) + slack;
      if (isNear && distance < best.distance) best = { distance, handle };
    }
    return best.handle;
  }

  /** @param {PointerEvent} press */
  function onPress(press) {
    if (press.button !== 0 || !isInside(press)) return;
    const handle = handleUnder(press);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let hasMoved = false;
    if (handle) {
      // Plotly then gets no mouse events, and starts no zoom.
      press.preventDefault();
      document.activeElement?.blur();
      chart.holdAxes();
    }
    const onMove = (/** @type {PointerEvent} */ move) => {
      hasMoved ||=
        Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY) > CLICK_SLACK;
      if (hasMoved) handle?.move(...dataOf(move));
    };
    const onEnd = (/** @type {PointerEvent} */ end) => {
      listening.abort();
      if (end.type === "pointerup" && !hasMoved) {
        const click = handle ? (handle.click ?? handle.move) : chart.options.click;
        click?.(...dataOf(end));
      }
      if (handle) chart.releaseAxes();
    };
    addEventListener("pointermove", onMove, options);
    addEventListener("pointerup", onEnd, options);
    addEventListener("pointercancel", onEnd, options);
  }

  element.addEventListener("pointerdown", onPress, { capture: true });
  element.addEventListener("pointermove", (event) => {
    element.dataset.cursor = isInside(event) && handleUnder(event) ? "grab" : "";
  });
  const keepPageStill = (/** @type {TouchEvent} */ event) => {
    if (!chart.isHeld) return;
    event.preventDefault();
    event.stopPropagation();
  };
  element.addEventListener("touchstart", keepPageStill, { capture: true, passive: false });
}
