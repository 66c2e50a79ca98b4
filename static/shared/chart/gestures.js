// Dragging and clicking on a chart, by mouse, pen or finger.
//
// A finger that passes over a chart is scrolling, so its first tap only wakes the chart, which shows
// the tools. Until then only a sideways drag moves anything.

import { clamp } from "../ui/numbers.js";
import { sized } from "./theme.js";

const CLICK_SLACK = 4;
const FEW_DOTS = 20;
const TAP_SLACK = 10;

/**
 * @typedef {object} Handle something to drag; a null coordinate is within reach anywhere
 * @property {number | null} x
 * @property {number | null} y
 * @property {(x: number, y: number) => void} move
 * @property {() => void} [click] pressed and released in place; without it, only a handle that is within reach everywhere moves there
 * @property {number} [id] what the chart's `hover` is told
 * @property {number} [reach] in pixels
 */

/** @param {import("./chart.js").Chart} chart */
export function listenForGestures(chart) {
  const { element } = chart;
  element.tabIndex = -1;
  element.style.touchAction = "pan-y pinch-zoom";
  /** Whether the finger that is down belongs to the chart, and so does not scroll the page. */
  let keepsFinger = false;

  /** Only for a pointer that `isInside`, or was when it was pressed. */
  const frame = () => /** @type {import("./pen.js").Frame} */ (chart.frame);

  /** @param {PointerEvent} event */
  function pixelsOf(event) {
    const bounds = element.getBoundingClientRect();
    return [event.clientX - bounds.left, event.clientY - bounds.top];
  }

  /** @param {PointerEvent} event */
  function dataOf(event) {
    const [left, top] = pixelsOf(event);
    const [x, y, width, height] = frame().box;
    return frame().dataAt(clamp(left, x, x + width), clamp(top, y, y + height));
  }

  /** @param {PointerEvent} event */
  function isInside(event) {
    if (!chart.frame || event.composedPath().includes(chart.tools)) return false;
    const [left, top] = pixelsOf(event);
    const [x, y, width, height] = frame().box;
    return left >= x && left <= x + width && top >= y && top <= y + height;
  }

  /** @param {PointerEvent} event @returns {Handle | undefined} */
  function handleUnder(event) {
    const [left, top] = pixelsOf(event);
    const slack = event.pointerType === "touch" ? 12 : 0;
    /** @type {{distance: number, handle?: Handle}} */
    let best = { distance: Infinity, handle: undefined };
    for (const handle of chart.options.handles?.() ?? []) {
      const distance = Math.hypot(
        handle.x === null ? 0 : frame().left(handle.x) - left,
        handle.y === null ? 0 : frame().top(handle.y) - top,
      );
      const isNear = distance <= sized(handle.reach ?? 16) + slack;
      if (isNear && distance < best.distance) best = { distance, handle };
    }
    return best.handle;
  }

  /** A handle with a reach of its own is a stretch of a curve, and no dot. @param {Handle} handle */
  function isOneOfFew(handle) {
    const dots = (chart.options.handles?.() ?? []).filter(({ reach }) => !reach);
    return !handle.reach && dots.length <= FEW_DOTS;
  }

  /** @param {Handle | undefined} handle */
  function clickOf(handle) {
    if (!handle) return chart.options.click;
    return handle.click ?? (handle.x === null && handle.y === null ? handle.move : undefined);
  }

  /** @param {Handle["move"] | undefined} change @param {PointerEvent} event */
  function edit(change, event) {
    if (!change) return;
    chart.isBeingEdited = true;
    change(...dataOf(event));
  }

  /** @param {PointerEvent} press */
  function onPress(press) {
    if (press.button !== 0 || !press.isPrimary) return;
    const isFinger = press.pointerType === "touch";
    const isAsleep = isFinger && !element.matches(":focus-within");
    const isOnPlot = isInside(press);
    const handle = isOnPlot ? handleUnder(press) : undefined;
    const isOnDot = handle !== undefined && handle.y !== null;
    // A lesson asks for a drag outright, so its few dots need no tap first.
    const isInvited = isOnDot && element.closest(".alone") !== null && isOneOfFew(handle);
    // A 3-D view has no frame, and is turned from anywhere.
    keepsFinger = isInvited || (!isAsleep && (isOnDot || !chart.frame));
    const listening = new AbortController();
    let hasMoved = false;
    let isDragging = false;
    if (handle && !isFinger) {
      // Plotly then gets no mouse events, and starts no zoom.
      press.preventDefault();
    }
    const onMove = (/** @type {PointerEvent} */ move) => {
      const [across, down] = [move.clientX - press.clientX, move.clientY - press.clientY];
      if (!hasMoved && Math.hypot(across, down) > (isFinger ? TAP_SLACK : CLICK_SLACK)) {
        hasMoved = true;
        const isScrolling = isFinger && !keepsFinger && Math.abs(across) < 2 * Math.abs(down);
        isDragging = handle !== undefined && !isScrolling;
        if (isDragging) {
          leaveField();
          chart.holdAxes();
        }
      }
      if (isDragging) edit(handle?.move, move);
    };
    const onEnd = (/** @type {PointerEvent} */ end) => {
      listening.abort();
      if (isDragging) chart.releaseAxes();
      else if (end.type === "pointercancel") element.blur();
      else if (hasMoved) return;
      else if (isAsleep) element.focus({ preventScroll: true });
      else if (isOnPlot) {
        leaveField();
        edit(clickOf(handle), end);
      }
    };
    const listeners = { pointermove: onMove, pointerup: onEnd, pointercancel: onEnd };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      const own = (/** @type {PointerEvent} */ event) =>
        event.pointerId === press.pointerId && listeners[type](event);
      addEventListener(type, own, { signal: listening.signal });
    }
  }

  /** A field that is being typed in does not show new values. */
  function leaveField() {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused !== element) focused.blur();
  }

  /** Plotly would zoom or turn under a scrolling finger, so it hears only of one that turns a 3-D view. @param {TouchEvent} event */
  function onTouch(event) {
    if (keepsFinger && !chart.frame) return;
    event.stopPropagation();
    if (keepsFinger && event.type === "touchmove" && event.cancelable) event.preventDefault();
  }

  element.addEventListener("pointerdown", onPress, { capture: true });
  element.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    const handle = isInside(event) ? handleUnder(event) : undefined;
    element.dataset.cursor = handle ? "grab" : "";
    chart.options.hover?.(handle?.id);
  });
  element.addEventListener("pointerleave", () => chart.options.hover?.(undefined));
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"]))
    element.addEventListener(type, onTouch, { capture: true, passive: false });
  const endEditing = (/** @type {Event} */ event) => {
    if (event.type !== "pointerdown" || !event.composedPath().includes(element))
      chart.isBeingEdited = false;
  };
  for (const type of ["pointerdown", "keydown", "change", "drop", "hashchange", "set-state"])
    addEventListener(type, endEditing, { capture: true });
}
