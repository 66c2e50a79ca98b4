// A text, with each letter shaded by what it costs after the one before.

import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { integer, number } from "../shared/state/schema.js";
import { all, html, setText } from "../shared/ui/dom.js";
import { slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, fixed, mean, whole } from "../shared/ui/numbers.js";
import {
  levelOf,
  longText,
  TRAINING,
  TRAINING_CONTROLS,
  textBox,
  trainingOf,
  visible,
} from "./parts/texts.js";

/** @typedef {import("../shared/net/api.js").ReplyOf<"text/surprise">} Reply */

const LEVELS = ["0–2", "2–4", "4–6", "6–8", "8+"];

/** @satisfies {import("../shared/state/store.js").Table} */
export const table = {
  ...TRAINING,
  text: ["", longText],
  smoothing: [0.1, number(0, 1e6)],
  part: [0, integer(0, 1000)],
};
export const page = { path: "text", state: { view: "surprise" } };
export const controls = {
  text: textBox(t("Your text"), t("Type or paste any text"), { part: 0 }),
  smoothing: slider(t("Added to each count"), { min: 0, max: 2, step: 0.01 }),
  ...TRAINING_CONTROLS,
};
export const parts = ["shaded", "totals"];

/** What a reader sees as one character, such as a syllable, with the letters in it. @param {Reply} reply */
function charactersOf({ symbols, names, bits }) {
  let end = 0;
  return [...new Intl.Segmenter().segment(symbols.join(""))].map(({ segment }) => {
    const start = end;
    end += [...segment].length;
    const costs = bits.slice(start, end).map(Number);
    const told = costs.map((cost, at) =>
      t("{letter} costs {bits} bits", { letter: visible(names[start + at]), bits: fixed(cost) }),
    );
    return html(
      "span",
      { "data-level": levelOf(mean(costs)), title: told.join(", ") },
      segment.normalize(),
    );
  });
}

/** One letter has no pair, and so no mean. @param {number | string} value */
const definedIn = (value) => (Number.isNaN(value) ? null : Number(value));

/** @param {Reply} reply */
function storyOf({ uniform, frequency, unseen, unseen_bits }) {
  if (definedIn(uniform.bits_per_symbol) === null) return "";
  const others = t(
    "A uniform guess would pay {uniform} bits a letter, and letter frequencies {frequency}.",
    {
      uniform: fixed(Number(uniform.bits_per_symbol)),
      frequency: fixed(Number(frequency.bits_per_symbol)),
    },
  );
  const values = { count: whole(unseen), bits: fixed(Number(unseen_bits)) };
  return unseen
    ? `${others} ${t("Letters that training never saw: {count}, at a mean of {bits} bits.", values)}`
    : others;
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const shaded = html("p", {
    class: "shaded",
    dir: "auto",
    role: "group",
    tabindex: 0,
    "data-control": "shaded",
    "data-unmarked": true,
    "aria-label": t("The text. Left and right arrows read each letter's cost"),
  });
  const told = html("span", { class: "told", "aria-live": "polite", "data-passing": true });
  const key = LEVELS.map((range, level) => html("span", { "data-level": level }, range));
  const legend = html("span", { class: "levels" }, ...key, t("bits"));
  /** @param {string} label @param {number} by */
  const turn = (label, by) => {
    const onclick = () => store.set({ part: Math.max(0, (view.shown?.reply.part ?? 0) + by) });
    return html("button", { type: "button", onclick }, label);
  };
  const [earlier, place, later] = [turn(t("← Earlier"), -1), html("span"), turn(t("Later →"), 1)];
  const pager = html("div", { class: "row", hidden: true }, earlier, place, later);
  const totals = html("dl", { class: "readouts", "data-control": "totals" });
  const story = html("p", { class: "story" });
  element.append(shaded, html("div", { class: "row spread" }, told, legend), pager, totals, story);

  /** @type {HTMLElement[]} */
  let characters = [];

  /** @param {HTMLElement | undefined} character */
  function choose(character) {
    for (const other of all(".picked", shaded)) other.classList.remove("picked");
    character?.classList.add("picked");
    character?.scrollIntoView({ block: "nearest" });
    setText(told, character?.title ?? t("Tap a letter to see its cost."));
  }

  shaded.addEventListener("click", (/** @type {Event} */ { target }) =>
    choose(characters.find((one) => one === target)),
  );
  shaded.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const at = characters.findIndex((one) => one.classList.contains("picked"));
    choose(characters[clamp(at + by, 0, characters.length - 1)]);
  });

  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: ({ text, smoothing, part, ...state }) =>
      post("text/surprise", {
        ...trainingOf({ ...state, text }),
        text: text.toWellFormed() || null,
        smoothing,
        part,
      }),
    show(/** @type {Reply} */ reply) {
      const { pairs, part, parts } = reply;
      characters = charactersOf(reply);
      shaded.replaceChildren(...characters);
      shaded.scrollTop = 0;
      choose(undefined);
      pager.hidden = parts === 1;
      earlier.disabled = part === 0;
      later.disabled = part === parts - 1;
      setText(place, `${part + 1} / ${parts}`);
      const bytes = (/** @type {number} */ count) =>
        count === 1 ? t("1 byte") : t("{count} bytes", { count: whole(count) });
      const readouts = [
        [t("Bits a letter, after the first"), fixed(definedIn(pairs.bits_per_symbol))],
        [t("Perplexity"), fixed(definedIn(pairs.perplexity), 1)],
        [t("In an ideal code"), bytes(Number(reply.ideal_bytes))],
        [t("As a UTF-8 file"), bytes(reply.utf8_bytes)],
      ].map(([name, value]) =>
        html("div", { class: "readout" }, html("dt", {}, name), html("dd", {}, value)),
      );
      totals.replaceChildren(...readouts);
      setText(story, storyOf(reply));
    },
  });
}
