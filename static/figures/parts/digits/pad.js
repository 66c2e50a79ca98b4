// The pad on which the state's `drawing` is shown, and drawn with a finger or a mouse.

import { html, svg } from "../../../shared/ui/dom.js";
import { t } from "../../../shared/ui/i18n.js";
import { clamp } from "../../../shared/ui/numbers.js";
import { lettersOf, MAX_LENGTH, outlineOf, SIDE } from "./drawing.js";

// Closer points would lengthen the link, and turn an unsteady tap into a stroke.
const MIN_DISTANCE = 2;
// A stroke after a longer pause begins the next digit.
const PAUSE_MILLISECONDS = 2000;

/** @param {string} drawing @returns {SVGElement} */
export const sketch = (drawing) =>
  svg(
    "svg",
    { class: "sketch", viewBox: `-0.5 -0.5 ${SIDE} ${SIDE}`, "aria-hidden": "true" },
    svg("path", { d: outlineOf(drawing) }),
  );

/** @param {import("../../../shared/state/store.js").Store} store @returns {HTMLElement} */
export function pad(store) {
  const ink = sketch("");
  const element = html("div", { class: "pad", role: "img", "aria-label": t("Drawing pad") }, ink);
  store.watch(["drawing"], ({ drawing }) =>
    ink.firstElementChild?.setAttribute("d", outlineOf(drawing)),
  );

  /** The end of the stroke that is being drawn. @type {number[] | null} */
  let last = null;
  /** When the pen was last lifted. A drawing from anywhere else gives way to the first stroke. */
  let latest = { drawing: "", time: 0 };
  const lift = () => {
    last = null;
  };
  /** @param {PointerEvent} event @param {string} before the drawing so far */
  function extend({ clientX, clientY }, before) {
    const { left, top, width } = ink.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((offset) =>
      clamp(Math.floor((SIDE * offset) / width), 0, SIDE - 1),
    );
    const isNear = last && Math.hypot(x - last[0], y - last[1]) < MIN_DISTANCE;
    if (isNear || before.length + 2 > MAX_LENGTH) return;
    last = [x, y];
    store.set({ drawing: before + lettersOf(last) });
  }
  element.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    if (!event.isPrimary || event.button) return;
    element.setPointerCapture(event.pointerId);
    const { drawing } = store.state;
    lift();
    const goesOn = drawing === latest.drawing && Date.now() - latest.time < PAUSE_MILLISECONDS;
    extend(event, drawing && goesOn ? `${drawing}.` : "");
  });
  element.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    if (last && event.isPrimary) extend(event, store.state.drawing);
  });
  element.addEventListener("lostpointercapture", (/** @type {PointerEvent} */ event) => {
    if (!event.isPrimary) return;
    latest = { drawing: store.state.drawing, time: Date.now() };
    lift();
  });
  // Otherwise a quick stroke counts as a fling, and the next tap only stops that.
  element.addEventListener("touchmove", (/** @type {Event} */ event) => event.preventDefault());
  store.onJump(lift);
  return element;
}
