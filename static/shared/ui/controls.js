// Ties inputs to values, both ways.
//
// A one-line field applies its value once it is finished: on Enter, on leaving it, or on a step with
// the up and down keys. Escape takes the typing back. A refused entry changes nothing, and the results
// are dimmed while it stands. A text box, where Enter is a new line, applies its text as it is typed.

import { isHolding } from "../state/actions.js";
import { all, html } from "./dom.js";
import { complain, dismiss } from "./notices.js";
import { clamp, lastPlace, parseTyped, plain, stepped, typable } from "./numbers.js";
import { markOutdated } from "./outdated.js";

/**
 * @typedef {object} Binding
 * @property {() => any} get
 * @property {(value: any) => void} set
 * @property {import("../state/schema.js").Check} [check]
 * @property {(typed: string) => number} [parse] how a typed field reads its text
 * @property {(value: number) => string} [write] how a typed field shows its number
 */

/** @param {number} position */
const roundPower = (position) => Number((10 ** position).toPrecision(2));

// How a slider's position gives its value, and back. `asinh` is logarithmic on both sides of 0.
/** @satisfies {Record<string, ((value: number) => number)[]>} */
export const SCALES = {
  linear: [Number, Number],
  log: [roundPower, Math.log10],
  count: [(position) => Math.round(roundPower(position)), Math.log10],
  asinh: [(position) => Number(Math.sinh(position).toPrecision(3)), Math.asinh],
};

/** @param {HTMLInputElement} input */
const scaleOf = (input) =>
  SCALES[/** @type {keyof typeof SCALES} */ (input.dataset.scale ?? "linear")];

/** @param {HTMLInputElement} input @param {Binding} binding */
function read(input, { get, parse = parseTyped }) {
  const current = get();
  if (input.type === "checkbox") {
    if (!Array.isArray(current)) return input.checked;
    const others = current.filter((value) => value !== input.value);
    return input.checked ? [...others, input.value].sort() : others;
  }
  if (input.type === "range") return scaleOf(input)[0](input.valueAsNumber);
  const isNumber = input.classList.contains("number") || typeof current === "number";
  return isNumber ? parse(input.value) : input.value;
}

/** @param {HTMLInputElement} input @param {any} value @param {Binding} binding */
function write(input, value, binding) {
  if (input.type === "checkbox") {
    input.checked = Array.isArray(value) ? value.includes(input.value) : value;
  } else if (input.type === "radio") {
    input.checked = input.value === String(value);
  } else if (input.type === "range") {
    const position = scaleOf(input)[1](value);
    input.value = String(clamp(position, Number(input.min), Number(input.max)));
    input.setAttribute("aria-valuetext", plain(value));
  } else {
    const text = input.classList.contains("number") ? (binding.write ?? typable)(value) : value;
    if (input.value !== text) input.value = text;
    if (input.classList.contains("number")) makeRoom(input);
  }
}

/** Widen a field to fit its number. @param {HTMLInputElement} input */
function makeRoom({ style, value }) {
  // It does not narrow during a drag, or the slider beside it would shake.
  const least = isHolding() ? Number(style.getPropertyValue("--characters")) : 0;
  style.setProperty("--characters", String(Math.max(least, value.length)));
}

/** Fields and text boxes with no typing under way. @type {WeakSet<EventTarget>} */
export const finished = new WeakSet();

/** Whether this is a field that is being typed in, and so has its own undo. @param {EventTarget | null} target */
export const hasDraft = (target) =>
  target instanceof Element && target.matches("[type=text], textarea") && !finished.has(target);

/**
 * Tie one input to a value. Returns the function that shows the value's latest state.
 * @param {HTMLInputElement} input @param {Binding} binding @returns {() => void}
 */
export function bind(input, binding) {
  /** @type {unknown} */
  let shown;

  /** @param {string} reason empty if there is none */
  function mark(reason) {
    input.ariaInvalid = reason ? "true" : null;
    markOutdated(input, reason ? "refused" : null, input.closest(".alone") ?? undefined);
    if (reason) complain("entry", reason);
  }

  /** A binding's own way of writing can change while its value stays. @param {any} value */
  const lookOf = (value) => (input.type === "text" && binding.write ? binding.write(value) : value);

  function refresh() {
    const value = binding.get();
    if (value === undefined || (lookOf(value) === shown && input.tagName !== "SELECT")) return;
    if (hasDraft(input) && document.activeElement === input) return;
    shown = lookOf(value);
    write(input, value, binding);
    finished.add(input);
    if (input.ariaInvalid) mark("");
  }

  /** Drop what was typed, and show the value. */
  function restore() {
    finished.add(input);
    shown = undefined;
    mark("");
    refresh();
  }

  /** @param {any} given @returns {boolean} whether it was accepted */
  function apply(given) {
    let value;
    try {
      value = binding.check ? binding.check(given) : given;
    } catch (error) {
      shown = lookOf(binding.get());
      mark(/** @type {RangeError} */ (error).message);
      return false;
    }
    shown = undefined;
    mark("");
    dismiss("entry");
    binding.set(value);
    return true;
  }

  const entered = () => read(input, binding);
  // Otherwise Back or a reload restores what the input last showed, whatever the value is now.
  input.autocomplete = "off";
  finished.add(input);
  input.addEventListener("input", () => finished.delete(input));
  if (input.type === "textarea") input.addEventListener("blur", () => finished.add(input));
  if (input.type === "text") listenForEntry(input, { entered, apply, restore });
  else input.addEventListener("input", () => apply(entered()));
  refresh();
  return refresh;
}

/**
 * @param {HTMLInputElement} input a one-line field
 * @param {{entered: () => any, apply: (value: any) => boolean, restore: () => void}} field
 */
function listenForEntry(input, { entered, apply, restore }) {
  /** Kept from one step to the next, so that 0.09 and 0.1 are followed by 0.11. @type {number | null} */
  let place = null;
  input.addEventListener("input", () => {
    place = null;
  });
  input.addEventListener("blur", () => {
    place = null;
    if (finished.has(input)) return;
    // Applying can remove the field, which makes it lose the focus a second time.
    finished.add(input);
    apply(entered());
    restore();
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const value = entered();
    if (event.key === "Escape") {
      dismiss("entry");
      restore();
    } else if (event.key === "Enter" && !finished.has(input)) {
      finished.add(input);
      if (apply(value)) restore();
      else finished.delete(input);
    } else if (steps && Number.isFinite(value)) {
      event.preventDefault();
      place ??= lastPlace(value);
      apply(stepped(value, event.shiftKey ? 10 * steps : steps, place));
      restore();
    }
  });
}

/** @param {string} selector @returns {HTMLInputElement[]} */
const inputs = (selector) => all(selector);

/**
 * Tie every `data-key` input of the template, so before `layOut` adds others, to
 * the store's key of that name, or to a binding given here.
 * @param {import("../state/store.js").Store} store @param {Record<string, Partial<Binding>>} [special]
 * @returns {() => void} refreshes them all, for bindings that read more than the store
 */
export function bindControls(store, special = {}) {
  const refreshers = inputs("[data-key]").map((input) => {
    const { key = "" } = input.dataset;
    return bind(input, {
      get: () => store.state[key],
      set: (value) => store.set({ [key]: value }),
      check: store.table[key]?.[1],
      ...special[key],
    });
  });
  const refresh = () => {
    for (const refreshOne of refreshers) refreshOne();
  };
  store.watch(null, refresh);
  return refresh;
}

/**
 * A typed number, for lists whose length varies.
 * @param {string} label @param {Binding} binding @returns {{element: HTMLInputElement, refresh: () => void}}
 */
export function numberField(label, binding) {
  const element = html("input", { type: "text", class: "number", "aria-label": label });
  return { element, refresh: bind(element, binding) };
}
