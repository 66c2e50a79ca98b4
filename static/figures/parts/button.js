// A control that does something, where others hold a value.

import { html } from "../../shared/ui/dom.js";

/** @param {string} label @param {(store: import("../../shared/state/store.js").Store) => unknown} act
 * @param {import("../../shared/ui/dom.js").Attributes} [attributes] @returns {import("../../shared/ui/fields.js").Control} */
export const actionButton =
  (label, act, attributes = {}) =>
  (store, key) =>
    html(
      "button",
      { type: "button", "data-control": key, onclick: () => act(store), ...attributes },
      label,
    );
