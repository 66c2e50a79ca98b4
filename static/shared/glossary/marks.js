// Underlining terms wherever a page shows them. The marks are ranges and not elements, so they add
// no tab stop, and a script that writes a sentence need not know of them. `data-unmarked` keeps
// them out of an element.

/** @typedef {{term: import("./finding.js").Term, range: Range}} Mark */

// Things that are pressed, code, charts, and users' own words.
const UNMARKED =
  "a:not(.panel), button, .button, .choices, select, textarea, script, noscript, pre, code, math, .chart, .cell, tbody td, .unseen, h1, .prose h2, .notices, [data-unmarked]";
const REST_MILLISECONDS = 200;

/**
 * @param {HTMLElement} root @param {ReturnType<typeof import("./finding.js").termFinder>} find
 * @returns {() => Mark[]} the present marks, in reading order
 */
export function keepMarked(root, find) {
  /** @type {Mark[]} */
  let marks = [];
  let timer = 0;

  /** @param {Node} node */
  function filter(node) {
    if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
    return node.matches(UNMARKED) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  }

  function mark() {
    clearTimeout(timer);
    timer = 0;
    marks = [];
    /** Running text has each term marked once. @type {Map<Element | null | undefined, Set<unknown>>} */
    const met = new Map();
    const shown = NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT;
    const texts = document.createTreeWalker(root, shown, filter);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (const { term, start, end } of find(text.nodeValue ?? "")) {
        const passage = text.parentElement?.closest("[data-marked-once]");
        if (passage && met.get(passage)?.has(term)) continue;
        met.set(passage, (met.get(passage) ?? new Set()).add(term));
        const range = new Range();
        range.setStart(text, start);
        range.setEnd(text, end);
        marks.push({ term, range });
      }
    }
    CSS.highlights?.set("term", new Highlight(...marks.map(({ range }) => range)));
  }

  new MutationObserver(() => {
    timer ||= setTimeout(mark, REST_MILLISECONDS);
  }).observe(root, { childList: true, characterData: true, subtree: true });
  mark();
  return () => marks;
}

/** @param {Mark} mark */
export const holderOf = ({ range }) => range.startContainer.parentElement;

/** @param {Mark} mark @param {MouseEvent} event @param {number} reach pixels around it that count */
export const isUnder = (mark, { target, clientX: x, clientY: y }, reach) =>
  /** @type {Node} */ (target).contains(mark.range.startContainer) &&
  [...mark.range.getClientRects()].some(
    ({ left, right, top, bottom }) =>
      x >= left - reach && x <= right + reach && y >= top - reach && y <= bottom + reach,
  );
