// Showing a page to others: projector mode, hidden controls, embedding, theme and language.
// These live in the address's query, apart from the experiment in its fragment.

import { remember } from "../state/storage.js";
import { all, byId, html } from "./dom.js";
import { keepRevealed } from "./reveal.js";

// These follow the user from page to page. Hidden controls belong to one page.
const CARRIED_KEYS = ["lang", "theme", "projector", "embed"];
const SHOWN_CONTROL = "[data-control]:not(.withheld, .withheld *)";

const root = document.documentElement;
const query = () => new URLSearchParams(location.search);
const hiddenNames = () => (query().get("hide") ?? "").split(",").filter(Boolean);

/** The query with these changes; an empty value removes a key. @param {Record<string, string>} changes */
export function queryWith(changes, search = location.search) {
  const entries = Object.entries({
    ...Object.fromEntries(new URLSearchParams(search)),
    ...changes,
  });
  const written = String(new URLSearchParams(entries.filter(([, value]) => value)));
  return written && `?${written.replaceAll("%2C", ",")}`;
}

/** @param {Record<string, string>} changes */
export const changeQuery = (changes) =>
  history.replaceState(null, "", location.pathname + queryWith(changes) + location.hash);

/** @param {HTMLElement} control */
function titleOf(control) {
  const heading = byId(control.getAttribute("aria-labelledby") ?? "");
  const label = control.ariaLabel ?? heading?.textContent ?? control.dataset.title;
  const inner = control.querySelector(".name, h2, summary, select");
  return (label ?? inner?.ariaLabel ?? (inner ?? control).textContent).trim();
}

/** Whether a box would show nothing, or a panel only its heading and hints. @param {Element} box */
const isEmptied = (box) =>
  [...box.children].every((child) => child.matches(".withheld, .panel > :is(h2, .hint)"));

export function hideControls() {
  for (const element of all(".withheld, .thinned")) element.classList.remove("withheld", "thinned");
  const names = hiddenNames();
  for (const control of all("[data-control]").filter(({ dataset }) =>
    names.includes(dataset.control ?? ""),
  )) {
    control.classList.add("withheld");
    for (let box = control.parentElement; box; box = box.parentElement)
      box.classList.add(isEmptied(box) ? "withheld" : "thinned");
  }
  for (const part of all(".workspace > *")) {
    const isLeftover = part.querySelector(".withheld") && !part.querySelector(SHOWN_CONTROL);
    part.classList.toggle("leftover", Boolean(isLeftover));
  }
}

/** One tick for each control on the tab that is showing. */
function listControls() {
  const list = byId("shown-controls");
  const onTab = all("[data-control]").filter(
    (control) => !control.closest("[hidden]") && !control.parentElement?.closest("details"),
  );
  const titles = new Map(onTab.map((control) => [control.dataset.control ?? "", titleOf(control)]));
  const ticks = [...titles].map(([name, title]) => {
    const onchange = () => {
      const others = hiddenNames().filter((other) => other !== name);
      changeQuery({ hide: (tick.checked ? others : [...others, name]).join() });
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
  const named = () => all("[data-control]").filter((control) => control.dataset.control === name);
  const seen = () => named().find((control) => !control.closest("[hidden]"));
  for (const control of named()) control.classList.add("pointed");
  const folded = seen()?.closest("details");
  if (folded) folded.open = true;
  if (name) keepRevealed(seen);
}

/** Give a link to another page this page's look, just before it is followed or copied. @param {Event} event */
function carryQuery({ target }) {
  const link = target instanceof Element && target.closest("a:not([download], [data-language])");
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin) return;
  if (link.getAttribute("href")?.startsWith("#")) return;
  const carried = CARRIED_KEYS.map((key) => [key, query().get(key) ?? ""]);
  link.search = queryWith(Object.fromEntries(carried), link.search);
}

/** @param {import("../state/page-store.js").PageStore} store */
export function startPresenting(store) {
  /** @param {string} key @param {string} value */
  function choose(key, value) {
    remember(key, value);
    changeQuery({ [key]: value });
    dispatchEvent(new Event("apply-appearance"));
  }
  byId("theme").addEventListener("click", () =>
    choose("theme", root.dataset.theme === "dark" ? "light" : "dark"),
  );
  byId("projector").addEventListener("change", () =>
    choose("projector", byId("projector").checked ? "1" : "0"),
  );
  byId("present").addEventListener("toggle", () => {
    byId("projector").checked = root.dataset.projector === "1";
    listControls();
  });
  for (const type of ["pointerdown", "click"]) document.addEventListener(type, carryQuery);
  for (const link of all("[data-language]")) {
    const lang = link.dataset.language ?? "";
    // Setting the address just before it is followed keeps the latest state.
    const aim = () => {
      link.setAttribute("href", location.pathname + queryWith({ lang }) + store.fragment());
    };
    for (const type of ["pointerdown", "click"]) link.addEventListener(type, aim);
    link.addEventListener("click", () => remember("lang", lang));
  }
  hideControls();
}
