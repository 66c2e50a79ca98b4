// H(P), H(P, Q) and KL, typeset term by term with the reader's numbers.

import { html, mathml, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { plain, precise, shortened, whole } from "../../shared/ui/numbers.js";
import { UNIT_NAMES } from "./outcomes.js";

/** @import { Areas } from "./areas.js" */

const MAX_TERMS = 6;

/** @param {Areas["unit"]} unit */
export const logOf = (unit) => ({ bits: "log₂", nats: "ln", hartleys: "log₁₀" })[unit];

/** Each sum's name, its terms' sign, and what it takes the logarithm of.
 * @type {Record<string, [string, string, (p: Element, q: Element) => Element]>} */
const SUMS = {
  entropy: ["H(P)", "−", (p) => p],
  cross_entropy: ["H(P, Q)", "−", (_, q) => q],
  kl: ["KL(P‖Q)", "+", (p, q) => mathml("mfrac", {}, p, q)],
};

/** @param {string} text */
const operator = (text) => mathml("mo", { form: "infix" }, text);

/** @param {number} probability 0.9999 is not rounded to 1, whose logarithm is 0 */
const written = (probability) =>
  plain(
    probability,
    probability < 1 ? Math.max(3, 1 - Math.floor(Math.log10(1 - probability))) : 3,
  );

/** p log …, and its places for p, p again and q. @param {string} key @param {Areas["unit"]} unit @param {string} tag */
function product(key, unit, tag) {
  const places = [
    mathml(tag, {}, "p"),
    mathml(tag, { class: "entropy" }, "p"),
    mathml(tag, { class: "cross_entropy" }, "q"),
  ];
  const log = mathml("mi", { class: "name" }, logOf(unit));
  return { places, nodes: [places[0], log, SUMS[key][2](places[1], places[2])] };
}

/** @param {string} text */
const symbol = (text) =>
  [...text.matchAll(/KL|\S/g)].map(([sign]) =>
    /\w/.test(sign) ? mathml("mi", {}, sign) : mathml("mtext", {}, sign === "," ? ",\u2009" : sign),
  );

/**
 * @param {HTMLElement} element @param {string[]} keys of `SUMS` @param {number} digits
 * @param {(indices: number[]) => void} point told which outcomes the reader points at
 */
export function typesetSums(element, keys, digits, point) {
  /** The elements stay while only numbers change, so that a drag is quick and focus is kept. */
  let shape = "";
  /** @type {((areas: Areas) => void)[]} */
  let fillers = [];
  /** @type {[HTMLElement, number[]][]} */
  let terms = [];

  /** @param {string} key @param {Areas["unit"]} unit @param {number[]} indices one, or all that are folded */
  function term(key, unit, indices) {
    const [index] = indices;
    const isFolded = indices.length > 1;
    const { places, nodes } = product(key, unit, "mn");
    const sign = index === 0 && SUMS[key][1] === "+" ? [] : [operator(SUMS[key][1])];
    const [name, value] = [html("span"), html("b")];
    const [enter, leave] = [() => point(indices), () => point([])];
    const node = html(
      "span",
      {
        class: "term",
        tabindex: 0,
        onpointerenter: enter,
        onfocus: enter,
        onblur: leave,
        onpointerleave: (/** @type {PointerEvent} */ event) =>
          event.pointerType === "touch" || leave(),
      },
      isFolded
        ? html("span", {}, t("… and {count} more", { count: whole(indices.length) }))
        : mathml("math", {}, ...sign, ...nodes),
      html("small", {}, name, " ", value),
    );
    terms.push([node, indices]);
    fillers.push(({ p, q = p, outcomes, terms }) => {
      for (const [at, side] of [p, p, q].entries()) setText(places[at], written(side[index]));
      setText(name, isFolded ? "" : shortened(outcomes[index][0], 12));
      const area = indices.reduce((total, at) => total + terms[key][at], 0);
      setText(value, precise(area, digits));
    });
    return node;
  }

  // These stay, so that a link or a lesson can hide them before the first reply.
  const sums = keys.map((key) => {
    const definition = mathml("math");
    const total = html("b", { class: "total", "data-control": "total", "data-title": t("Total") });
    const row = html("div", { class: "terms", "data-control": "sum", "data-title": t("The sum") });
    const head = html("div", { class: "definition" }, definition, total);
    element.append(html("div", { class: "sum", style: `--hue: var(--${key})` }, head, row));
    return { key, definition, total, row };
  });
  const note = html(
    "p",
    { class: "hint", hidden: true },
    t("What never happens has no width, so its term counts as 0."),
  );
  element.append(note);

  /** @param {Areas} areas */
  function build({ p, unit }) {
    const indices = [...p.keys()];
    const single = p.length > MAX_TERMS ? MAX_TERMS - 1 : p.length;
    const groups = indices.slice(0, single).map((index) => [index]);
    if (single < p.length) groups.push(indices.slice(single));
    [terms, fillers] = [[], []];
    for (const { key, definition, row } of sums) {
      const [name, sign] = SUMS[key];
      definition.replaceChildren(
        mathml("mrow", { class: key }, ...symbol(name)),
        operator("="),
        mathml("mtext", {}, sign === "+" ? "∑\u2009" : "−∑\u2009"),
        ...product(key, unit, "mi").nodes,
      );
      row.replaceChildren(...groups.map((group) => term(key, unit, group)));
    }
  }

  return {
    /** @param {Areas} areas */
    show(areas) {
      const wanted = `${areas.p.length} ${areas.unit}`;
      if (wanted !== shape) build(areas);
      shape = wanted;
      for (const fill of fillers) fill(areas);
      for (const { key, total } of sums)
        setText(total, `= ${precise(areas.totals[key], digits)} ${UNIT_NAMES[areas.unit]}`);
      note.hidden = !areas.p.includes(0);
    },
    /** @param {number[]} pointed */
    light([first]) {
      for (const [node, indices] of terms) node.classList.toggle("lit", indices.includes(first));
    },
  };
}
