// Putting figures on a page or in a lesson. figures/index.js says what a figure is.

import { Store } from "../state/store.js";
import { all, html } from "./dom.js";
import { t } from "./i18n.js";
import { hideControls } from "./presenting.js";
import { addressOf } from "./sharing.js";

/** @import { State, StoreOf, Table } from "../state/store.js" */
/** @import { Control } from "./fields.js" */
/**
 * @template {Table} T
 * @typedef {(element: HTMLElement, store: StoreOf<T>, options: {digits: number}) => void} Draw
 */
/**
 * @typedef {object} Figure
 * @property {Table} table
 * @property {{path: string, state: State}} page
 * @property {Record<string, Control>} controls
 * @property {string[]} parts
 * @property {Draw<any>} draw
 */

/**
 * Fill the places that a page's template has left with the macros `figure` and `control`.
 * @param {Store} store @param {Record<string, Figure>} figures by name
 * @param {Record<string, Control>} [own] the page's controls, beside its figures'
 */
export function layOut(store, figures, own = {}) {
  const controls = Object.assign({}, ...Object.values(figures).map((one) => one.controls), own);
  for (const place of all("[data-place]")) {
    const key = String(place.dataset.control);
    place.replaceWith(controls[key](store, key));
  }
  for (const element of all("[data-figure]"))
    figures[String(element.dataset.figure)].draw(element, store, { digits: 6 });
  hideControls();
}

/**
 * A figure as a lesson shows it, on a store of its own, with a link to its page in the same state.
 * @param {Figure} figure @param {{state?: State, controls?: string[], caption?: string | Node}} [options]
 */
export function standAlone(figure, { state = {}, controls = [], caption = "" } = {}) {
  const store = new Store(figure.table, state);
  const picture = html("div", { class: "figure" });
  figure.draw(picture, store, { digits: 3 });
  const link = html("a", {}, t("Open the full page →"));
  const first = store.state;
  const onclick = () => store.replace(first);
  const again = html("button", { type: "button", class: "quiet", onclick }, t("Start again"));
  store.watch(null, () => {
    again.classList.toggle("idle", store.matches(first, []));
    link.href = addressOf(figure.page.path, { ...figure.page.state, ...store.changed() });
  });
  const fieldsOf = (/** @type {string[]} */ keys) =>
    html("div", { class: "fields" }, ...keys.map((key) => figure.controls[key](store, key)));
  // Whatever can be dragged has a control too. A lesson shows few, so Tab leads to the others.
  const others = Object.keys(figure.controls).filter((key) => !controls.includes(key));
  const more = html(
    "details",
    { class: "for-keyboard", hidden: others.length === 0 },
    html("summary", {}, t("All controls")),
  );
  more.addEventListener("toggle", () => more.append(fieldsOf(others)), { once: true });
  const element = html(
    "figure",
    { class: "panel alone" },
    picture,
    fieldsOf(controls),
    more,
    html("figcaption", { class: "hint" }, caption, " ", link, " ", again),
  );
  return { element, store };
}
