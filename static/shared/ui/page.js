// What every page starts with: its store, its presets and its masthead.

import { startGlossary } from "../glossary/card.js";
import { PageStore } from "../state/page-store.js";
import { all, byId, html } from "./dom.js";
import { t } from "./i18n.js";
import { watchLinks } from "./leaving.js";
import { changeQuery, pointAt, startPresenting } from "./presenting.js";
import { startSharing } from "./sharing.js";
import { startUndo } from "./undo.js";

/** @import { StateOf, Store, Table } from "../state/store.js" */
/** @typedef {{id: string, name: string, state: import("../state/store.js").State}} Preset */

/**
 * @template {Table} T
 * @param {T} table @param {Preset[]} presets
 * @param {string[]} [incidental] keys that may change while a preset still counts as chosen
 * @param {import("../state/store.js").Migrations} [migrations]
 * @returns {PageStore<StateOf<T>>}
 */
export function startPage(table, presets, incidental = [], migrations = {}) {
  /** @type {PageStore<StateOf<T>>} */
  const store = new PageStore(table, migrations);
  const query = new URLSearchParams(location.search);
  const example = presets.find(({ id }) => id === query.get("example"));
  // The example's state goes into the address's fragment, so the query no longer needs its name.
  if (query.has("example")) changeQuery({ example: "" });
  if (example) {
    const { hash } = location;
    store.replace(example.state);
    if (hash) store.open(hash, example.state);
  }
  startUndo();
  startPresenting(store);
  startSharing(store);
  startGlossary();
  watchLinks();
  closeMenusWhenLeft();
  showWhatApplies(store);
  if (presets.length) offerPresets(store, presets, incidental);
  if (window !== top) answerLessons(store);
  return store;
}

function closeMenusWhenLeft() {
  for (const menu of all("details.menu")) {
    const closeIfOutside = (/** @type {Event} */ { target }) => {
      if (!menu.contains(/** @type {Node} */ (target))) menu.removeAttribute("open");
    };
    document.addEventListener("pointerdown", closeIfOutside);
    document.addEventListener("keyup", closeIfOutside);
    menu.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      menu.removeAttribute("open");
      menu.querySelector("summary")?.focus();
    });
  }
}

/** Only a page of the same origin can send or hear these events. @param {Store} store */
function answerLessons(store) {
  const detailOf = (/** @type {Event} */ event) =>
    /** @type {CustomEvent<string>} */ (event).detail;
  store.watch(null, (detail) => dispatchEvent(new CustomEvent("state", { detail })));
  addEventListener("set-state", (event) =>
    store.replace({ ...store.state, ...JSON.parse(detailOf(event)) }),
  );
  addEventListener("point-at", (event) => {
    pointAt(detailOf(event));
    dispatchEvent(new CustomEvent("state", { detail: store.state }));
  });
}

/** An element with data-when="key:a,b" shows only while that key holds a or b. @param {Store} store */
function showWhatApplies(store) {
  for (const element of all("[data-when]")) {
    const [key, values] = String(element.dataset.when).split(":");
    store.watch([key], (state) => {
      element.hidden = !values.split(",").includes(String(state[key]));
    });
  }
}

/** @param {Store} store @param {Preset[]} presets @param {string[]} incidental */
function offerPresets(store, presets, incidental) {
  const select = byId("presets");
  const open = html("option", { value: "file" }, t("Open a saved experiment…"));
  select.append(...presets.map(({ id, name }) => new Option(name, id)), open);
  const show = () => {
    select.value = presets.find(({ state }) => store.matches(state, incidental))?.id ?? "";
  };
  select.addEventListener("change", () => {
    const preset = presets.find(({ id }) => id === select.value);
    if (preset) store.replace(preset.state);
    else byId("saved-state").click();
    show();
  });
  store.watch(
    Object.keys(store.table).filter((key) => !incidental.includes(key)),
    show,
  );
}
