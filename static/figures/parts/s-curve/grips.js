// What can be moved on the S-curve figure, by pointer and by arrow keys alike.

import { html } from "../../../shared/ui/dom.js";
import { t } from "../../../shared/ui/i18n.js";
import { clamp, plain, rounded } from "../../../shared/ui/numbers.js";
import { heightAt, trace } from "./drawing.js";
import { curveOf, MAX_HOURS, MAX_PARAMETER } from "./state.js";

/** The students' ids are their places, from 0. */
export const [SHIFT, TILT, THRESHOLD] = [-1, -2, -3];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/**
 * @typedef {import("../../../shared/chart/gestures.js").Handle & {
 *   id: number, x: number, y: number, name: string, nudge: (across: number, up: number) => void
 * }} Grip
 */

/** @param {number[]} student */
export const studentName = ([hours, label]) =>
  label
    ? t("{hours} h, passed", { hours: plain(hours) })
    : t("{hours} h, failed", { hours: plain(hours) });

/** @param {import("./state.js").Store} store @param {number} weight @param {number} x @param {number} logit at x */
function setCurve(store, weight, x, logit) {
  const tidy = (/** @type {number} */ value) =>
    clamp(rounded(value, 3), -MAX_PARAMETER, MAX_PARAMETER);
  store.set({ curveWeight: tidy(weight), curveBias: tidy(logit - tidy(weight) * x) });
}

/** @param {import("./state.js").Store} store @returns {Grip[]} */
function curveGrips(store) {
  const curve = curveOf(store.state);
  const { weight, bias } = curve;
  // The curve turns about its middle, or about the nearest place that is in view.
  const pivot = clamp(weight ? -bias / weight : MAX_HOURS / 2, 0, MAX_HOURS - 1);
  const logit = weight * pivot + bias;
  const at = (/** @type {number} */ x) => ({ x, y: heightAt(curve, x) });
  const logitAt = (/** @type {number} */ y) => 2 * Math.atanh(clamp(2 * y - 1, -0.995, 0.995));
  return [
    {
      id: SHIFT,
      name: t("Shift the curve"),
      ...at(pivot),
      move: (x) => setCurve(store, weight, x, logit),
      nudge: (across, up) => setCurve(store, weight, pivot + (across + up) / 4, logit),
    },
    {
      id: TILT,
      name: t("Steepen the curve"),
      ...at(pivot + 1),
      move: (_, y) => setCurve(store, logitAt(y) - logit, pivot, logit),
      nudge: (across, up) => setCurve(store, weight + (across + up) / 10, pivot, logit),
    },
  ];
}

/** @param {import("./state.js").Store} store @returns {Grip[]} */
export function gripsOf(store) {
  const { students, layers, threshold } = store.state;
  /** @type {Grip[]} */
  const grips = students.map(([x, y], id) => {
    const move = (/** @type {number} */ toX, /** @type {number} */ toY) => {
      const hours = clamp(rounded(toX, 1), 0, MAX_HOURS);
      store.set({ students: store.state.students.with(id, [hours, Number(toY >= 0.5)]) });
    };
    return { id, name: studentName([x, y]), x, y, move, nudge: (a, up) => move(x + a / 2, y + up) };
  });
  if (layers.includes("threshold")) {
    const set = (/** @type {number} */ y) =>
      store.set({ threshold: clamp(rounded(y), 0.01, 0.99) });
    grips.unshift({
      id: THRESHOLD,
      name: t("Threshold"),
      x: MAX_HOURS - 0.25,
      y: threshold,
      move: (_, y) => set(y),
      nudge: (across, up) => set(threshold + (across + up) / 20),
    });
  }
  return layers.includes("curve") ? [...curveGrips(store), ...grips] : grips;
}

/** The grips, and the rest of the curve, which shifts it too. @param {import("./state.js").Store} store */
export function handlesOf(store) {
  const grips = gripsOf(store);
  if (!store.state.layers.includes("curve")) return grips;
  const curve = curveOf(store.state);
  const [xs, ys] = trace(curve, [0, MAX_HOURS]);
  const along = xs.map((x, index) => ({
    id: SHIFT,
    x,
    y: ys[index],
    reach: 12,
    move: (/** @type {number} */ to) =>
      setCurve(store, curve.weight, to, curve.weight * x + curve.bias),
  }));
  const isClear = (/** @type {{x: number, y: number}} */ { x, y }) =>
    grips.every((grip) => Math.abs(grip.x - x) > 0.3 || Math.abs(grip.y - y) > 0.08);
  return [...grips, ...along.filter(isClear)];
}

/**
 * A tab stop for each grip. They are unseen, because the chart rings the one in focus.
 * @param {import("./state.js").Store} store @param {(id: number | undefined) => void} pointAt
 */
export function keyboardFor(store, pointAt) {
  const group = html("div", {
    class: "unseen",
    role: "application",
    "aria-label": t("Move with the arrow keys"),
  });
  /** @param {number} index */
  function stop(index) {
    const element = html("span", { tabindex: 0, role: "button" });
    element.addEventListener("focus", () => pointAt(gripsOf(store)[index].id));
    element.addEventListener("blur", () => pointAt(undefined));
    element.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      gripsOf(store)[index].nudge(...ARROWS[event.key]);
    });
    return element;
  }
  store.watch(["students", "layers"], () => {
    const grips = gripsOf(store);
    if (grips.length !== group.children.length)
      group.replaceChildren(...grips.map((_, index) => stop(index)));
    for (const [index, { name }] of grips.entries()) group.children[index].ariaLabel = name;
  });
  return group;
}
