// The card that explains a term where it stands. Rest the pointer on a term or tap it; by keyboard,
// one button walks through all the terms on show.

import { fileOf } from "../state/site.js";
import { all, byId, html } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { clamp } from "../ui/numbers.js";
import { reveal } from "../ui/reveal.js";
import { termFinder } from "./finding.js";
import { holderOf, isUnder, keepMarked } from "./marks.js";

/** @typedef {import("./marks.js").Mark} Mark */

const HOVER_MILLISECONDS = 300;
const FINGER_PIXELS = 6;
const MARGIN = 6;

/** @param {import("./finding.js").Term} term */
function entryOf({ name, meaning, lesson }) {
  // In a frame, the lesson must not replace the page that is being shown there.
  const link = {
    href: fileOf(`lesson-${lesson}`),
    target: window !== top && "_blank",
  };
  return html(
    "div",
    {},
    html("dfn", {}, name),
    html("p", {}, meaning),
    html("a", link, t("Go to its lesson →")),
  );
}

/** Below the term, or above it if there is no room. @param {HTMLElement} card @param {Range} range */
function place(card, range) {
  const { left, top, bottom } = range.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const fitsBelow = bottom + height + 2 * MARGIN <= innerHeight;
  card.style.left = `${clamp(left, MARGIN, document.documentElement.clientWidth - width - MARGIN)}px`;
  card.style.top = `${fitsBelow ? bottom + MARGIN : Math.max(0, top - height - MARGIN)}px`;
}

/** What a closed `details` holds can still be measured. @param {Element | null} element */
const isDisplayed = (element) =>
  element?.getClientRects().length && !element.closest("details:not([open]) > :not(summary)");

export function startGlossary() {
  const find = termFinder(JSON.parse(byId("glossary").textContent));
  const marks = keepMarked(all("main")[0], find);
  const card = byId("term-card");
  /** @type {Mark | undefined} */
  let shown;
  /** The button that began a walk, while it lasts. @type {HTMLElement | null} */
  let opener = null;
  let timer = 0;

  /** @param {Mark | undefined} mark none closes the card */
  function show(mark) {
    clearTimeout(timer);
    shown = mark;
    if (!mark) {
      if (card.contains(document.activeElement)) opener?.focus({ preventScroll: true });
      opener = null;
    }
    card.hidden = !mark;
    byId("term-walk").hidden = !opener;
    CSS.highlights?.set("explained", new Highlight(...(mark ? [mark.range] : [])));
    if (!mark) return;
    // An option cannot be underlined, so a list's label explains the chosen one too.
    const chosen = holderOf(mark)?.closest(".field")?.querySelector("select")?.selectedOptions[0];
    const terms = new Set([mark, ...find(chosen?.text ?? "")].map(({ term }) => term));
    byId("term-entries").replaceChildren(...[...terms].map(entryOf));
    place(card, mark.range);
  }

  /** To the next term on show, each only once. @param {number} direction */
  function walk(direction) {
    const seen = marks().filter((mark) => isDisplayed(holderOf(mark)));
    const stops = seen.filter(({ term }, at) => seen.findIndex((one) => one.term === term) === at);
    const at = stops.findIndex(({ term }) => term === shown?.term);
    const next = stops.at((at + direction) % stops.length);
    const holder = next && holderOf(next);
    if (holder) reveal(holder);
    show(next);
  }

  for (const button of all("[data-explains]")) {
    button.addEventListener("click", () => {
      show(undefined);
      opener = button;
      walk(1);
      byId("next-term").focus();
    });
  }
  byId("next-term").addEventListener("click", () => walk(1));
  byId("previous-term").addEventListener("click", () => walk(-1));
  card.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
    const direction = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!direction || !opener) return;
    byId(direction > 0 ? "next-term" : "previous-term").focus();
    walk(direction);
  });

  /** @param {Event} event */
  const isInCard = ({ target }) => card.contains(target);
  document.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch" || opener) return;
    clearTimeout(timer);
    if (isInCard(event) || event.buttons) return;
    const mark = marks().find((one) => isUnder(one, event, 0));
    if (mark || shown) timer = setTimeout(() => show(mark), HOVER_MILLISECONDS);
  });
  document.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof Element) || target.closest("button, a, input, select, summary")) return;
    if (isInCard(event)) return;
    show(marks().find((one) => isUnder(one, event, FINGER_PIXELS)));
  });
  for (const type of ["pointerdown", "focusin"])
    document.addEventListener(type, (event) => {
      if (isInCard(event)) return;
      opener = null;
      show(undefined);
    });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show(undefined));
  addEventListener("scroll", () => shown && place(card, shown.range), { capture: true });
  addEventListener("hashchange", () => show(undefined));
}
