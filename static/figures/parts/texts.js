// What the figures about letters share: the text that is learnt from, and how a letter is named.

import { oneOf, text } from "../../shared/state/schema.js";
import { bind } from "../../shared/ui/controls.js";
import { html } from "../../shared/ui/dom.js";
import { choices } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";

/** @import { Control } from "../../shared/ui/fields.js" */
/** @import { StateOf, Table } from "../../shared/state/store.js" */

const MAX_LETTERS = 200_000;

/** Only the engine can count letters, and one takes up to four units here.
 * @type {import("../../shared/state/schema.js").Check<string>} */
export const longText = Object.assign(
  (/** @type {any} */ value) =>
    typeof value === "string" && value.length <= 4 * MAX_LETTERS ? value : text(MAX_LETTERS)(value),
  { rule: text(MAX_LETTERS).rule },
);

/** Left empty, they mean the lessons, in the page's language. @satisfies {Table} */
export const TRAINING = { train: ["", longText], language: ["", oneOf("", "en", "ko")] };

/** Until one is chosen, it follows the text that is judged, and then the page.
 * @param {Record<string, any>} state @returns {"en" | "ko"} */
function languageOf({ language, text = "", view }) {
  const judged = view === "layer" ? "" : text.slice(0, 1000);
  const [korean, latin] = [/\p{sc=Hangul}/gu, /[a-z]/gi].map(
    (one) => judged.match(one)?.length ?? 0,
  );
  // A syllable stands for two or three letters.
  const written = 2 * korean > latin ? "ko" : "en";
  return language || (korean + latin ? written : document.documentElement.lang);
}

/** @param {StateOf<typeof TRAINING> & {text?: string}} state */
export const trainingOf = (state) => ({
  train: state.train.toWellFormed() || null,
  language: languageOf(state),
});

/** @param {string} label @param {string} placeholder
 * @param {object} [resets] what a new text sets besides @returns {Control} */
export const textBox = (label, placeholder, resets) => (store, key) => {
  const box = html("textarea", { rows: 3, placeholder, dir: "auto", spellcheck: "false" });
  box.dataset.key = key;
  const set = (/** @type {string} */ value) => store.set({ [key]: value, ...resets });
  store.watch([key], bind(box, { get: () => store.state[key], set, check: longText }));
  const name = html("span", { class: "hint" }, label);
  return html("label", { class: "text-box", "data-control": key }, name, box);
};

/** @type {Record<string, Control>} */
export const TRAINING_CONTROLS = {
  train: textBox(t("Text to learn from"), t("Our lessons, unless you paste another")),
  language: (store, key) =>
    choices(
      t("Language of the lessons"),
      [
        ["en", t("English lessons")],
        ["ko", t("Korean lessons")],
      ],
      { get: () => languageOf(store.state), isDisabled: ({ train }) => train !== "" },
    )(store, key),
};

/** @param {string} letter */
export const visible = (letter) => ({ " ": "␣", "\n": "↵", "\t": "⇥" })[letter] ?? letter;

/** How surprising, from 0 to 4. Styles show it by shade and by the thickness of a line. @param {number} bits */
export const levelOf = (bits) => Math.min(4, Math.floor(bits / 2));
