// Showing a page to others: projector mode, hidden controls, embedding, theme and language.
// These live in the address's query, apart from the experiment in its fragment.

import { remember } from "../state/storage.js";
import { byId, html } from "./dom.js";

const root = document.documentElement;
const query = () => new URLSearchParams(location.search);
const hiddenNames = () => (query().get("hide") ?? "").split(",").filter(Boolean);

/** The query with these changes; an empty value removes a key. @param {Record<string, string>} changes */
export function queryWith(changes) {
  const entries = Object.entries({ ...Object.fromEntries(query()), ...changes });
  const written = String(new URLSearchParams(entries.filter(([, value]) => value)));
  return written && `?${written.replaceAll("%2C", ",")}`;
}

/** @param {Record<string, string>} changes */
export const changeQuery = (changes) =>
  history.replaceState(null, "", location.pathname + queryWith(changes) + location.hash);

/** @param {string} name @returns {HTMLElement[]} */
const controlsNamed = (name) => [
  ...document.querySelectorAll(`[data-control="${CSS.escape(name)}"]`),
];

/** @param {HTMLElement} control */
function titleOf(control) {
  const heading = byId(control.getAttribute("aria-labelledby"));
  const label = control.ariaLabel ?? heading?.textContent ?? control.dataset.title;
  const inner = control.querySelector(".name, h2, summary, select");
  return (label ?? inner?.ariaLabel ?? (inner ?? control).textContent).trim();
}

function hideControls() {
  const names = hiddenNames();
  for (const control of document.querySelectorAll("[data-control]"))
    control.classList.toggle("withheld", names.includes(control.dataset.control));
}

/** One tick for each control on the tab that is showing. */
function listControls() {
  const list = byId("shown-controls");
  const onTab = [...document.querySelectorAll("[data-control]")].filter(
    (control) => !control.closest("[hidden]") && !control.parentElement.closest("details"),
  );
  const titles = new Map(onTab.map((control) => [control.dataset.control, titleOf(control)]));
  const ticks = [...titles].map(([name, title]) => {
    const onchange = (/** @type {Event} */ { target }) => {
      const others = hiddenNames().filter((other) => other !== name);
      changeQuery({ hide: (target.checked ? others : [...others, name]).join() });
      hideControls();
    };
    const tick = html("input", {
      type: "checkbox",
      checked: !hiddenNames().includes(name),
      onchange,
    });
    return html("label", { class: "field" }, tick, title);
  });
  list.replaceChildren(...ticks);
  list.parentElement.hidden = ticks.length === 0;
}

/** Ring a control and bring it into view. @param {string} name */
export function pointAt(name) {
  for (const control of controlsNamed(name)) control.classList.add("pointed");
  const seen = controlsNamed(name).find((control) => !control.closest("[hidden]"));
  const folded = seen?.closest("details");
  if (folded) folded.open = true;
  // scrollIntoView would also scroll a page that embeds this one.
  const { top = 0, bottom = 0 } = seen?.getBoundingClientRect() ?? {};
  if (bottom > innerHeight) scrollBy(0, Math.min(top - 16, bottom - innerHeight + 16));
}

/** @param {import("../state/store.js").Store} store */
export function startPresenting(store) {
  /** @param {string} key @param {string} value */
  function choose(key, value) {
    root.dataset[key] = value;
    remember(key, value);
    dispatchEvent(new Event("appearance"));
  }
  byId("theme").addEventListener("click", () => {
    changeQuery({ theme: "" });
    choose("theme", root.dataset.theme === "dark" ? "light" : "dark");
  });
  byId("projector").addEventListener("change", ({ target }) => {
    changeQuery({ projector: target.checked ? "1" : "" });
    choose("projector", target.checked ? "1" : "0");
  });
  byId("present").addEventListener("toggle", () => {
    byId("projector").checked = root.dataset.projector === "1";
    listControls();
  });
  for (const link of document.querySelectorAll("[data-language]")) {
    // Setting the address just before it is followed keeps the latest state.
    const aim = () => {
      link.href = location.pathname + queryWith({ lang: link.dataset.language }) + store.fragment();
    };
    for (const type of ["pointerdown", "click"]) link.addEventListener(type, aim);
  }
  hideControls();
}
