// What every page starts with: its store, its presets and the masthead's buttons.

import { isUpload } from "./dataset.js";
import { byId, html, onFile, saveFile } from "./dom.js";
import { t } from "./i18n.js";
import { confirmBriefly, inform } from "./notices.js";
import { remember } from "./storage.js";
import { Store, toFragment } from "./store.js";

// Mail and chat programs cut longer links.
const LONGEST_LINK = 16_000;

/** @typedef {{id: string, name: string, state: import("./store.js").State}} Preset */

/**
 * @param {import("./store.js").Table} table @param {Preset[]} presets
 * @param {string[]} [incidental] keys that may change while a preset still counts as chosen
 * @returns {Store}
 */
export function startPage(table, presets, incidental = []) {
  const store = new Store(table);
  const root = document.documentElement;
  byId("theme").addEventListener("click", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    remember("theme", root.dataset.theme);
    dispatchEvent(new Event("appearance"));
  });
  byId("share").addEventListener("click", () => share(store));
  onFile("saved-state", async (file) =>
    store.open((await file.text()).trim().replace(/^[^#]*(?=#)/, "")),
  );
  document.addEventListener("pointerdown", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  });
  showWhatApplies(store);
  if (presets.length) offerPresets(store, presets, incidental);
  return store;
}

/** An element with data-when="key:a,b" shows only while that key holds a or b. @param {Store} store */
function showWhatApplies(store) {
  for (const element of document.querySelectorAll("[data-when]")) {
    const [key, values] = element.dataset.when.split(":");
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
    if (select.value === "file") byId("saved-state").click();
    else store.replace(presets.find(({ id }) => id === select.value).state);
    show();
  });
  store.watch(
    Object.keys(store.table).filter((key) => !incidental.includes(key)),
    show,
  );
}

/** @param {Store} store */
async function share(store) {
  const link = location.origin + location.pathname + location.search + store.fragment();
  const confirmation = isUpload(store.state)
    ? t("Link copied. It opens the uploaded file on this server, for anyone who has the link.")
    : t("Link copied.");
  if (link.length <= LONGEST_LINK) return copy(link, confirmation);
  const save = () => saveFile("logitlab-experiment.txt", new Blob([link]));
  inform(
    "copy",
    t("This is too large for a link. Save it as a file, and open that from the Example list."),
    html("button", { onclick: save }, t("Save file")),
  );
}

/** @param {string} text @param {string} confirmation */
export async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    confirmBriefly("copy", confirmation);
  } catch {
    // A class reaches the server over plain HTTP, where browsers have no clipboard.
    const field = html("textarea", { readonly: true, "aria-label": t("Copy this:") }, text);
    inform("copy", t("Copy this:"), field);
    field.select();
  }
}

/** The address of another page in a given state. @param {string} path @param {import("./store.js").State} state */
export const addressOf = (path, state) => `./${path}${location.search}${toFragment(state)}`;
