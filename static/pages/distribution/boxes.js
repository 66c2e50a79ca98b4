// The boxes to paste into. Their text is the user's: the page reads it, and never writes over it.

import { byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { toJson, whole } from "../../shared/ui/numbers.js";
import { merge } from "./merge.js";
import { cell, MOST_OUTCOMES, swapped } from "./outcomes.js";
import { readNumbers } from "./paste.js";
import { count } from "./text.js";

/** @param {InputEvent} event */
const isOneKey = ({ inputType, data, isComposing }) =>
  isComposing || data?.length === 1 || /^delete|LineBreak/.test(inputType);

const complain = (/** @type {string} */ problem) => setText(byId("paste-problem"), problem);

export class Boxes {
  #boxes = [...byId("paste-boxes").querySelectorAll("textarea")];
  /** The boxes that were edited since the table last changed by other means. */
  #current = new Set();
  #saved = "";
  /** The table as it was before the boxes changed it. @type {string[][]} */
  #before;
  #editor;

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const { store } = editor;
    for (const box of this.#boxes) {
      box.addEventListener("input", (/** @type {InputEvent} */ event) => {
        this.#current.add(box);
        // A box has its own undo, which has just taken back all that was pasted.
        if (event.inputType === "historyUndo" && this.#boxes.every(({ value }) => !value))
          editor.save(this.#before);
        // Half a text can be counted, but half a list of numbers would replace the table.
        if (store.state.pasting !== "numbers" || !isOneKey(event)) this.#read();
      });
      box.addEventListener("change", () => this.#read());
    }
    const readAll = () => {
      this.#current = new Set(this.#boxes);
      this.#read();
    };
    byId("read-paste").addEventListener("click", readAll);
    byId("paste-kind").addEventListener("change", readAll);
    let last = store.state.outcomes;
    store.watch(["outcomes"], ({ outcomes }) => {
      const isSwap =
        toJson(outcomes) !== toJson(last) && toJson(outcomes) === toJson(swapped(last));
      last = outcomes;
      if (toJson(outcomes) === this.#saved) return;
      // The texts follow their columns, also when a swap is undone.
      const [p, q] = this.#boxes;
      if (isSwap && q) [p.value, q.value] = [q.value, p.value];
      this.#before = outcomes;
      this.#saved = "";
      this.#current.clear();
      complain("");
    });
  }

  /** @returns {(import("./paste.js").Column | null)[]} */
  #columns() {
    const { pasting } = this.#editor.store.state;
    const read = this.#boxes.map((box) => {
      if (!this.#current.has(box) || !box.value.trim()) return [];
      return pasting === "numbers"
        ? readNumbers(box.value, this.#boxes.length)
        : [count(box.value, pasting)];
    });
    if (read.flat().length > read.length)
      throw new RangeError(t("One box holds both P and Q. Empty the other."));
    return read.find((columns) => columns.length > 1) ?? read.map(([column]) => column ?? null);
  }

  #read() {
    try {
      const columns = this.#columns();
      if (columns.some((column) => column?.values.length === 0))
        throw new RangeError(t("There are no words in this text."));
      const rows = merge(this.#editor.store.state.outcomes, columns);
      if (rows.length > MOST_OUTCOMES) {
        throw new RangeError(
          t("That makes {count} outcomes, and there is room for {most}.", {
            count: whole(rows.length),
            most: whole(MOST_OUTCOMES),
          }),
        );
      }
      this.#saved = toJson(rows.map((row) => row.map(cell)));
      this.#editor.save(rows);
      complain("");
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      complain(error.message);
    }
  }
}
