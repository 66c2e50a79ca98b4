// Ties inputs to values, both ways.

import { html } from "./dom.js";
import { complain, dismiss } from "./notices.js";
import { parseNumber, plain } from "./numbers.js";

/**
 * @typedef {object} Binding
 * @property {() => any} get
 * @property {(value: any) => void} set
 * @property {import("../state/schema.js").Check} [check]
 * @property {(value: number) => string} [write] how a typed field shows its number
 */

/** @param {number} position */
const roundPower = (position) => Number((10 ** position).toPrecision(2));

// How a slider's position gives its value, and back. `asinh` is logarithmic on both sides of 0.
export const SCALES = {
  linear: [Number, Number],
  log: [roundPower, Math.log10],
  count: [(position) => Math.round(roundPower(position)), Math.log10],
  asinh: [(position) => Number(Math.sinh(position).toPrecision(3)), Math.asinh],
};

/** @param {HTMLInputElement} input */
const scaleOf = (input) => SCALES[input.dataset.scale ?? "linear"];

/** @param {HTMLInputElement} input @param {any} current */
function read(input, current) {
  if (input.type === "checkbox") {
    if (!Array.isArray(current)) return input.checked;
    const others = current.filter((value) => value !== input.value);
    return input.checked ? [...others, input.value].sort() : others;
  }
  if (input.type === "range") return scaleOf(input)[0](input.valueAsNumber);
  const isNumber = input.classList.contains("number") || typeof current === "number";
  return isNumber ? parseNumber(input.value) : input.value;
}

/** @param {HTMLInputElement} input @param {any} value @param {Binding} binding */
function write(input, value, binding) {
  if (input.type === "checkbox") {
    input.checked = Array.isArray(value) ? value.includes(input.value) : value;
  } else if (input.type === "radio") {
    input.checked = input.value === String(value);
  } else if (input.type === "range") {
    const position = scaleOf(input)[1](value);
    input.value = Math.min(input.max, Math.max(input.min, position));
    input.setAttribute("aria-valuetext", plain(value));
  } else {
    const text = input.classList.contains("number") ? (binding.write ?? plain)(value) : value;
    if (input.value !== text) input.value = text;
  }
}

/**
 * Tie one input to a value. Returns the function that shows the value's latest state.
 * @param {HTMLInputElement} input @param {Binding} binding @returns {() => void}
 */
export function bind(input, binding) {
  const isTyped = input.type === "text" || input.type === "textarea";
  let isBeingTyped = false;
  let shown;
  let problem = "";
  function mark(/** @type {string} */ reason) {
    problem = reason;
    input.setAttribute("aria-invalid", String(reason !== ""));
    if (!reason) dismiss(input);
  }
  function refresh() {
    const value = binding.get();
    if (value === undefined || (value === shown && input.tagName !== "SELECT")) return;
    if (isBeingTyped && document.activeElement === input) return;
    shown = value;
    write(input, value, binding);
    if (problem) mark("");
  }
  input.addEventListener("input", () => {
    isBeingTyped = isTyped;
    shown = undefined;
    let value = read(input, binding.get());
    try {
      value = binding.check ? binding.check(value) : value;
    } catch (error) {
      shown = binding.get();
      return mark(error.message);
    }
    mark("");
    binding.set(value);
  });
  // Half-typed numbers are often invalid, so the reason waits until the user has finished.
  input.addEventListener("change", () => {
    isBeingTyped = false;
    if (problem) complain(input, problem);
  });
  refresh();
  return refresh;
}

/**
 * Tie every `data-key` input to the store's key of that name, or to a binding given here.
 * @param {import("../state/store.js").Store} store @param {Record<string, Partial<Binding>>} [special]
 * @returns {() => void} refreshes them all, for bindings that read more than the store
 */
export function bindControls(store, special = {}) {
  const refreshers = [...document.querySelectorAll("[data-key]")].map((input) => {
    const { key } = input.dataset;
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

/** @param {string} key @param {boolean} isDisabled */
export function disable(key, isDisabled) {
  for (const input of document.querySelectorAll(`[data-key="${key}"]`)) input.disabled = isDisabled;
}

/**
 * A typed number, for lists whose length varies.
 * @param {string} label @param {Binding} binding @returns {{element: HTMLInputElement, refresh: () => void}}
 */
export function numberField(label, binding) {
  const element = html("input", { type: "text", class: "number", "aria-label": label });
  return { element, refresh: bind(element, binding) };
}

/**
 * A slider with a typed field, like the `slider` macro, for lists whose length varies.
 * @param {string} label @param {{min: number, max: number, step: number | string}} range @param {Binding} binding
 * @returns {{element: HTMLElement, refresh: () => void}}
 */
export function sliderField(label, range, binding) {
  const slider = html("input", { type: "range", "aria-label": label, ...range });
  const refreshSlider = bind(slider, binding);
  const typed = numberField(label, binding);
  const name = html("span", { class: "name", title: label }, label);
  return {
    element: html("div", { class: "field" }, name, slider, typed.element),
    refresh() {
      refreshSlider();
      typed.refresh();
    },
  };
}
