// The boxes to paste into. Their text is the user's: the page reads it, and only Undo changes it.

import { onlyRefusal, post } from "../../shared/net/api.js";
import { finished } from "../../shared/ui/controls.js";
import { html, setText } from "../../shared/ui/dom.js";
import { choices } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { toJson, whole } from "../../shared/ui/numbers.js";
import { count } from "./outcome-text.js";
import { cell, MAX_OUTCOMES, saveOutcomes, swapped } from "./outcomes.js";
import { merge } from "./paste-merge.js";

/** @param {InputEvent} event */
const isOneKey = ({ inputType, data, isComposing }) =>
  isComposing || data?.length === 1 || /^delete|LineBreak/.test(inputType);

/** @param {string} text */
const isProse = (text) => text.replace(/\P{L}/gu, "").length > 8 * text.replace(/\D/g, "").length;

/** @param {string} pasted @param {"numbers" | "characters" | "words"} pasting @param {number} sides
 * @returns {Promise<import("./paste-merge.js").Column[]>} */
async function columnsOf(pasted, pasting, sides) {
  if (!pasted.trim()) return [];
  if (pasting === "numbers")
    return (await post("distribution/read", { text: pasted, max_columns: sides })).columns;
  const counted = count(pasted, pasting);
  if (counted.values.length === 0) throw new RangeError(t("There are no words in this text."));
  return [counted];
}

/** @param {string[][]} table @param {import("./paste-merge.js").Column[][]} found in each box */
function filled(table, found) {
  if (found.flat().length > found.length)
    throw new RangeError(t("One box holds both P and Q. Empty the other."));
  const rows = merge(
    table,
    found.find((columns) => columns.length > 1) ?? found.map(([column]) => column ?? null),
  );
  if (rows.length > MAX_OUTCOMES) {
    throw new RangeError(
      t("That makes {count} outcomes, and there is room for {most}.", {
        count: whole(rows.length),
        most: whole(MAX_OUTCOMES),
      }),
    );
  }
  return rows.map((row) => row.map(cell));
}

const kinds = choices(t("What is pasted"), [
  ["numbers", t("Numbers")],
  ["characters", t("Count characters")],
  ["words", t("Count words")],
]);

/** @param {string[]} sides ["P"] or ["P", "Q"] @returns {import("../../shared/ui/fields.js").Control} */
export const pasteBoxes = (sides) => (store, key) => {
  /** @type {HTMLTextAreaElement[]} */
  const boxes = sides.map((side) =>
    html("textarea", { rows: 2, spellcheck: "false", "aria-label": `${t("Paste")} ${side}` }),
  );
  const problem = html("p", { class: "problem", "data-passing": true, role: "alert" });
  const hint = html(
    "p",
    { class: "hint" },
    t(
      "Probabilities, fractions, percentages or counts, such as 1/2 25% 0.25. For names, write one “name: value” on each line.",
    ),
  );
  /** The boxes that were edited since the table last changed by other means. */
  let current = new Set();
  /** The table as the boxes last left it, and as it last was. */
  let [saved, last] = ["", store.state.outcomes];
  /** What the boxes held beside each table, for Undo to bring back. @type {WeakMap<string[][], string[]>} */
  const textsBeside = new WeakMap();
  let applied = boxes.map(() => "");
  /** The newest reading. The reply to any other is dropped. @type {{texts: string, isDone: boolean} | null} */
  let reading = null;

  /** @type {(() => void)[]} */
  const waiting = [];

  async function read() {
    const { pasting, evenness } = store.state;
    const texts = boxes.map((box) => (current.has(box) ? box.value : ""));
    // Leaving a box after a paste asks for the same again.
    if (reading?.texts === toJson(texts)) return;
    const own = { texts: toJson(texts), isDone: false };
    reading = own;
    try {
      const found = await Promise.all(texts.map((one) => columnsOf(one, pasting, sides.length)));
      if (reading !== own) return;
      const outcomes = filled(store.state.outcomes, found);
      saved = toJson(outcomes);
      textsBeside.set(store.state.outcomes, applied);
      // A blend that was set meanwhile is newer than the paste.
      if (store.state.evenness === evenness) saveOutcomes(store, outcomes);
      else store.set({ outcomes });
      applied = boxes.map(({ value }) => value);
      textsBeside.set(store.state.outcomes, applied);
      // What is in the table is undone by the page. Until then, a box has its own undo.
      for (const box of boxes) if (current.has(box)) finished.add(box);
      setText(problem, "");
    } catch (error) {
      const { message } = error instanceof RangeError ? error : onlyRefusal(error);
      const advice =
        pasting === "numbers" && texts.some(isProse)
          ? t("If this is a text, choose “Count characters” or “Count words”.")
          : "";
      if (reading === own) setText(problem, `${message} ${advice}`.trim());
    } finally {
      own.isDone = true;
      if (!reading || reading.isDone) for (const press of waiting.splice(0)) press();
    }
  }

  function readAll() {
    current = new Set(boxes);
    reading = null;
    read();
  }

  for (const box of boxes) {
    finished.add(box);
    box.addEventListener("input", (event) => {
      const input = /** @type {InputEvent} */ (event);
      current.add(box);
      finished.delete(box);
      if (reading?.isDone) reading = null;
      // Half a text can be counted, but half a list of numbers would replace the table.
      if (store.state.pasting !== "numbers" || !isOneKey(input) || !box.value) read();
    });
    box.addEventListener("change", read);
  }
  // A button that is pressed while a paste is being read, such as Swap, is meant for its values.
  /** @param {Event} event */
  function holdPress(event) {
    const button = /** @type {Element} */ (event.target).closest(".workspace button");
    if (!(button instanceof HTMLElement) || !reading || reading.isDone) return;
    event.stopPropagation();
    waiting.push(() => button.click());
  }
  addEventListener("click", holdPress, { capture: true });
  store.onJump(() => {
    reading = null;
  });
  store.watch(["pasting"], ({ pasting }) => {
    hint.hidden = pasting !== "numbers";
  });
  store.watch(["outcomes"], ({ outcomes }) => {
    const isSwap = toJson(outcomes) !== toJson(last) && toJson(outcomes) === toJson(swapped(last));
    last = outcomes;
    if (toJson(outcomes) === saved) return;
    // The texts follow their columns, also when a swap is undone.
    const [p, q] = boxes;
    if (isSwap && q) [p.value, q.value] = [q.value, p.value];
    const earlier = textsBeside.get(outcomes);
    if (earlier && boxes.every((box) => finished.has(box)))
      for (const [side, box] of boxes.entries()) box.value = earlier[side];
    applied = boxes.map(({ value }) => value);
    const isOutrun = reading && !reading.isDone && boxes.some(({ value }) => value);
    setText(
      problem,
      isOutrun ? t("The table changed before this was read, so it has not been put in.") : "",
    );
    [saved, reading] = ["", null];
    current.clear();
  });

  return html(
    "details",
    { "data-control": key },
    html("summary", {}, t("Paste numbers or text")),
    html(
      "div",
      { class: "stack" },
      html("div", { class: "contents", onchange: readAll }, kinds(store, "pasting")),
      ...boxes.map((box, side) =>
        html("label", { class: "field" }, html("span", { class: "name" }, sides[side]), box),
      ),
      problem,
      html(
        "div",
        { class: "row" },
        html("button", { type: "button", onclick: readAll }, t("Put it in the table")),
      ),
      hint,
    ),
  );
};
