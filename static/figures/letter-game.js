// Bet on the next letter, and pay −log₂ of what the true one was given.
//
// One reply holds the price of every possible bet, so a turn never waits for the engine.

import { remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { list, number, optional, text, where } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { fixed, mean, percent, rounded } from "../shared/ui/numbers.js";
import { levelOf, visible } from "./parts/texts.js";

/** @import { StateOf, Table } from "../shared/state/store.js" */
/** @typedef {import("../shared/net/api.js").ReplyOf<"text/game">} Game */

const MAX_CHIPS = 9;
const MAX_CHARACTERS = 200;
// The keys that type the engine's keyboard, in its order. Korean has the capitals too.
const QWERTY = "qwertyuiopasdfghjklzxcvbnmQWERTOP";
const ROW_STARTS = [0, 10, 19, 26];
const PHRASES = [
  t("Snow in the desert is a big surprise"),
  t("The less you expect it, the more you learn"),
  t("A neuron answers yes or no to a question"),
  t("Common words should get the short codes"),
  t("Being sure and wrong is very expensive"),
  t("Take one small step down the mountain"),
];

/** A link must not show its answer at a glance. @param {string} phrase */
const sealed = (phrase) => btoa(String.fromCharCode(...new TextEncoder().encode(phrase)));
/** @param {string} secret */
const opened = (secret) =>
  new TextDecoder().decode(Uint8Array.from(atob(secret), (byte) => byte.charCodeAt(0)));
/** @param {{secret: string}} state */
const phraseOf = ({ secret }) => opened(secret) || PHRASES[0];

/** @satisfies {Table} */
export const table = {
  secret: ["", where(text(4 * MAX_CHARACTERS), (one) => opened(one).length <= MAX_CHARACTERS)],
  // A bet is the letters that got a chip. `bets` are settled, and `chips` is being placed.
  bets: [[], list(text(MAX_CHIPS), 0, 12)],
  chips: ["", text(MAX_CHIPS)],
  rival: [null, optional(number(0, 100))],
};
export const page = { path: "text", state: { view: "game" } };
/** @type {Record<string, import("../shared/ui/fields.js").Control>} */
export const controls = {
  phrase(store, key) {
    const label = t("Hide a text of your own");
    const field = html("input", { type: "text", maxlength: MAX_CHARACTERS, autocomplete: "off" });
    field.addEventListener("change", () => {
      if (field.value.trim()) store.set(newGame(field.value));
      field.value = "";
    });
    const name = html("span", { class: "hint" }, label);
    return html("label", { class: "text-box", "data-control": key }, name, field);
  },
};
export const parts = ["keyboard", "back", "reveal", "scores", "challenge", "another"];

/** @param {string} phrase */
const newGame = (phrase) => ({ secret: sealed(phrase), bets: [], chips: "", rival: null });

/** The row and column of the engine's prices. @param {Game} game @param {string} bet @param {string} letter */
function stake({ keys, probabilities, bits }, bet, letter) {
  const chips = [...bet].filter((chip) => keys.includes(chip));
  const own = chips.filter((chip) => chip === letter).length;
  return { own, probability: probabilities[chips.length][own], bits: bits[chips.length][own] };
}

/** @param {Game} game @param {ReturnType<typeof stake>[]} paid @param {number | null} rival */
function storyOf({ answers, layer }, paid, rival) {
  const last = paid.at(-1);
  if (!last && rival !== null)
    return t("Your friend paid {bits} bits a letter. Can you pay less? Tap what comes next.", {
      bits: fixed(rival),
    });
  if (!last) return t("Which letter comes next? Tap one or more. Tap again to bet more on it.");
  const turn = t("It was “{letter}”. You gave it {share}, so you pay {bits} bits.", {
    letter: answers[paid.length - 1].trim() || t("space"),
    share: percent(last.probability, last.probability < 0.1 ? 1 : 0),
    bits: fixed(last.bits),
  });
  if (paid.length < answers.length) return turn;
  const bits = rounded(mean(paid.map((one) => one.bits)));
  const lead = Math.sign(rounded(rival ?? mean(layer)) - bits);
  const verdicts =
    rival === null
      ? [t("The layer wins."), t("It is a draw."), t("You beat the layer!")]
      : [t("Your friend wins."), t("It is a draw."), t("You beat your friend!")];
  const total = t("Your cross-entropy is {bits} bits a letter.", { bits: fixed(bits) });
  return `${turn} ${total} ${verdicts[lead + 1]}`;
}

/** @param {string} name @param {number} bits @param {string} kind */
const scoreRow = (name, bits, kind) =>
  html(
    "div",
    { class: kind, style: `--bits: ${bits || 0}` },
    html("dt", {}, name),
    html("dd", {}, Number.isNaN(bits) ? "–" : fixed(bits)),
  );

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  /** @param {string} name @param {string} label @param {() => void} onclick */
  const button = (name, label, onclick) =>
    html("button", { type: "button", "data-control": name, onclick }, label);
  const soFar = html("p", { class: "so-far", "data-unmarked": true });
  const trail = html("ol", { class: "letters-paid", "aria-label": t("What each letter cost you") });
  const story = html("p", { class: "story", "aria-live": "polite" });
  const keyboard = html("div", {
    class: "keyboard",
    role: "group",
    tabindex: 0,
    "data-control": "keyboard",
    "aria-label": t("Type letters to bet on them, and Enter to reveal"),
    onkeydown: type,
  });
  const back = button("back", t("Take back"), takeBack);
  const reveal = button("reveal", t("Reveal"), settle);
  const challenge = button("challenge", t("Challenge a friend"), share);
  const another = button("another", t("Another text"), () => {
    const next = PHRASES.indexOf(phraseOf(store.state)) + 1;
    store.set(newGame(PHRASES[next % PHRASES.length]));
    board.hidden = false;
    keyboard.focus({ preventScroll: true });
  });
  reveal.classList.add("primary");
  const board = html(
    "div",
    { class: "board" },
    keyboard,
    html("div", { class: "row" }, back, reveal),
  );
  const scores = html("dl");
  const heading = html("p", { class: "hint" }, t("Mean bits a letter. Fewer is better."));
  element.append(
    html(
      "div",
      { class: "letter-game" },
      html("div", {}, soFar, trail, story, board),
      html(
        "div",
        {},
        html("div", { class: "scores", "data-control": "scores" }, heading, scores),
        html("div", { class: "row" }, challenge, another),
      ),
    ),
  );

  /** @type {HTMLButtonElement[]} */
  let keys = [];
  const gameOf = remembering("text/game");
  const view = new View(store, {
    within: element,
    keys: ["secret"],
    ask: (state) => gameOf({ text: phraseOf(state) }),
    show(game) {
      if (keys.length === game.keys.length) return paint();
      keys = game.keys.map((letter) => {
        const onclick = () => place(letter);
        const label = letter === " " ? t("space") : letter;
        return html("button", { type: "button", tabindex: -1, onclick }, label, html("small"));
      });
      const rows = ROW_STARTS.map((start, row) => keys.slice(start, ROW_STARTS[row + 1]));
      keyboard.replaceChildren(...rows.map((row) => html("div", {}, ...row)));
      paint();
    },
  });
  store.watch(["bets", "chips", "rival"], paint);

  /** The reply, if it is for the present text. */
  function shownGame() {
    const { shown } = view;
    return shown && phraseOf(shown.state) === phraseOf(store.state) ? shown.reply : null;
  }

  /** The game, while there is a letter to bet on. */
  function open() {
    const game = shownGame();
    return game && store.state.bets.length < game.answers.length ? game : null;
  }

  /** The text goes into the state with the first move, so that a link never rests on a default.
   * @param {Partial<StateOf<typeof table>>} changes */
  function move(changes) {
    if (!open()) return;
    store.set({ secret: sealed(phraseOf(store.state)), ...changes });
    keyboard.focus({ preventScroll: true });
  }

  /** @param {string} letter */
  function place(letter) {
    move({ chips: (store.state.chips + letter).slice(0, MAX_CHIPS) });
  }

  function takeBack() {
    move({ chips: store.state.chips.slice(0, -1) });
  }

  function settle() {
    const { bets, chips } = store.state;
    // A second tap on Reveal must not spend the next turn.
    if (chips) move({ bets: [...bets, chips], chips: "" });
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    const letters = open()?.keys;
    if (!letters || event.ctrlKey || event.metaKey || event.altKey) return;
    // By its place, a key types Korean whichever input method is on.
    const latin = event.code.replace(/^Key/, "").toLowerCase();
    const places = [event.shiftKey ? latin.toUpperCase() : latin, latin];
    const byPlace = places.map((key) => letters.slice(0, -1)[[...QWERTY].indexOf(key)]);
    const letter = [event.key.toLowerCase(), ...byPlace].find((one) => letters.includes(one));
    if (event.key === "Backspace") takeBack();
    else if (event.key !== "Enter" && !letter) return;
    else if (!event.repeat) letter ? place(letter) : settle();
    event.preventDefault();
  }

  /** @param {Game} game */
  const paidIn = (game) =>
    store.state.bets
      .slice(0, game.answers.length)
      .map((bet, turn) => stake(game, bet, game.answers[turn]));

  async function share() {
    // It needs a browser, and tools read the figures without one.
    const { copyLinkTo } = await import("../shared/ui/sharing.js");
    const game = shownGame();
    if (!game) return;
    const paid = paidIn(game).map((one) => one.bits);
    const score = open() ? {} : { rival: rounded(mean(paid)) };
    const state = { secret: sealed(phraseOf(store.state)), ...score };
    copyLinkTo(page.path, state, t("Link copied. It hides the text and your bets."));
  }

  function paint() {
    const game = shownGame();
    if (!game) return;
    const { chips, rival } = store.state;
    const paid = paidIn(game);
    const isOver = paid.length === game.answers.length;
    soFar.replaceChildren(game.so_far[paid.length], isOver ? "" : html("mark", {}, "?"));
    trail.replaceChildren(
      ...game.answers.map((letter, turn) => {
        if (!paid[turn]) return html("li");
        const cost = html("small", {}, fixed(paid[turn].bits, 1));
        return html("li", { "data-level": levelOf(paid[turn].bits) }, visible(letter), cost);
      }),
    );
    setText(story, storyOf(game, paid, rival));
    for (const [at, key] of keys.entries()) {
      const { own, probability } = stake(game, chips, game.keys[at]);
      key.style.setProperty("--share", String(own && probability));
      setText(/** @type {Node} */ (key.lastChild), own ? percent(probability, 0) : "");
    }
    back.disabled = reveal.disabled = !chips;
    board.hidden = isOver;
    challenge.classList.toggle("primary", isOver);
    const meanOf = (/** @type {number[]} */ bits) => mean(bits.slice(0, paid.length));
    scores.replaceChildren(
      scoreRow(t("You"), mean(paid.map((one) => one.bits)), "you"),
      rival === null ? "" : scoreRow(t("Your friend, at the end"), rival, "friend"),
      scoreRow(t("Softmax layer"), meanOf(game.layer), "model"),
      scoreRow(t("Letter frequencies"), meanOf(game.frequency), ""),
      scoreRow(t("Uniform guess"), meanOf(game.uniform), ""),
    );
  }
}
