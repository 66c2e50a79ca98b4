// Controls, declared apart from any store. `slider(label, range)` is one; `control(store, key)` then
// builds it, tied to that key of that store, as often as it is needed.

import { bind } from "./controls.js";
import { html } from "./dom.js";

/** @import { State, Store } from "../state/store.js" */
/** @typedef {(store: Store, key: string) => HTMLElement} Control */
/**
 * @typedef {object} Extras
 * @property {(state: State) => boolean} [isDisabled]
 * @property {(refresh: () => void) => void} [subscribe] for a value that changes outside the store
 */
/** @typedef {Partial<import("./controls.js").Binding> & Extras} Special how it differs from a plain key */

let groups = 0;

/** @param {Store} store @param {string} key @param {Special} special @param {import("./dom.js").Attributes} attributes */
function boundInput(store, key, special, attributes) {
  const input = html("input", { ...attributes, "data-key": key });
  const refresh = bind(input, {
    get: () => store.state[key],
    set: (value) => store.set({ [key]: value }),
    check: store.table[key]?.[1],
    ...special,
  });
  special.subscribe?.(refresh);
  store.watch(null, (state) => {
    refresh();
    if (special.isDisabled) input.disabled = special.isDisabled(state);
  });
  return input;
}

/**
 * A slider with its typed field.
 * @param {string} label
 * @param {{min: number, max: number, step: number, scale?: keyof typeof import("./controls.js").SCALES}} range of positions
 * @param {Special} [special] @returns {Control}
 */
export const slider =
  (label, { scale, ...range }, special = {}) =>
  (store, key) =>
    html(
      "div",
      { class: "field", "data-control": key },
      html("span", { class: "name" }, label),
      boundInput(store, key, special, {
        type: "range",
        "aria-label": label,
        "data-scale": scale,
        ...range,
      }),
      boundInput(store, key, special, { type: "text", class: "number", "aria-label": label }),
    );

/** @param {string} label @param {Special} [special] @returns {Control} */
export const tick =
  (label, special = {}) =>
  (store, key) =>
    html(
      "label",
      { class: "field tick", "data-control": key },
      boundInput(store, key, special, { type: "checkbox" }),
      label,
    );

/**
 * Segments, of which one is chosen; or several, if the key holds a list.
 * @param {string} label @param {[value: string | number, text: string][]} options
 * @param {Special} [special] @returns {Control}
 */
export const choices =
  (label, options, special = {}) =>
  (store, key) => {
    const [type, role] = Array.isArray(store.state[key])
      ? ["checkbox", "group"]
      : ["radio", "radiogroup"];
    // Radio buttons with one name are one group, anywhere on the page.
    const name = `${key}-${++groups}`;
    const segments = options.map(([value, text]) =>
      html(
        "label",
        {},
        boundInput(store, key, special, { class: "covering", type, name, value }),
        text,
      ),
    );
    return html(
      "div",
      { class: "choices", role, "aria-label": label, "data-control": key },
      ...segments,
    );
  };
