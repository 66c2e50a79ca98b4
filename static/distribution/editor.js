// The distribution editor: a table of outcomes, and boxes to paste into.

import { byId, fillSlots, setOptions, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { letter, parseNumber, plain, whole } from "../shared/ui/numbers.js";
import { Rows, tupleColumn } from "../shared/ui/rows.js";
import { cell, MOST_OUTCOMES } from "./outcomes.js";
import { combine, count, readNumbers } from "./paste.js";

const PAGE_ROWS = 50;

export class Editor {
  #resultsOf = () => [];
  #problems = { paste: "", values: "" };
  #boxes = [...document.querySelectorAll("[data-paste]")];
  #pasted = null;

  /**
   * @param {import("../shared/state/store.js").Store} store
   * @param {{sides: string[], results: string[], third: string, edited?: import("../shared/state/store.js").State}} layout
   * `third` labels the last editable column, and `edited` is set along with every edit
   */
  constructor(store, { sides, results, third, edited = {} }) {
    this.store = store;
    this.sides = sides;
    this.save = (/** @type {string[][]} */ outcomes) => store.set({ outcomes, ...edited });
    const labels = [t("Outcome"), sides.length > 1 ? "P" : t("Value"), third];
    const through = {
      get state() {
        return store.state;
      },
      set: ({ outcomes }) => this.save(outcomes),
    };
    this.table = new Rows("outcome-table", {
      editable: labels.map((label, column) => ({
        ...tupleColumn(through, "outcomes", column, label, cell),
        isText: true,
      })),
      results,
      remove: (index) => this.save(store.state.outcomes.toSpliced(index, 1)),
    });
    byId("add-outcome").addEventListener("click", () => this.#add());
    byId("outcome-page").addEventListener("change", () => this.#show());
    for (const box of this.#boxes) box.addEventListener("input", () => this.#paste());
    store.watch(["outcomes"], () => this.#show());
    store.watch(["pasting"], ({ pasting }) => {
      byId("paste-hint").hidden = pasting !== "numbers";
      // Read the text again if the user says what kind it is only after pasting it.
      const holdsText = this.#boxes.some((box) => /\p{L}{2}/u.test(box.value));
      if (pasting !== "numbers" && holdsText) this.#paste();
      else this.#mirror();
    });
  }

  /** @param {(index: number) => string[]} resultsOf the texts of each row's last columns */
  fill(resultsOf) {
    this.#resultsOf = resultsOf;
    this.table.fill(resultsOf);
  }

  /** Shows or clears the server's refusal; `keepLive` takes it as its report. @param {import("../shared/net/api.js").Refusal | null} refusal */
  report = (refusal) => this.#complain("values", refusal?.message ?? "");

  /** @param {"paste" | "values"} source @param {string} text */
  #complain(source, text) {
    this.#problems[source] = text;
    setText(byId("editor-problem"), this.#problems.paste || this.#problems.values);
    document.body.classList.toggle("outdated", this.#problems.values !== "");
  }

  #add() {
    const { outcomes } = this.store.state;
    const names = new Set(outcomes.map(([name]) => name));
    let number = outcomes.length;
    while (names.has(letter(number))) number += 1;
    const row = [letter(number), "", ""].map((text, column) =>
      column > 0 && column <= this.sides.length ? outcomes.at(-1)[column] : text,
    );
    this.save([...outcomes, row]);
    byId("outcome-page").selectedIndex = byId("outcome-page").length - 1;
    this.#show();
    this.table.rows.at(-1).row.scrollIntoView({ block: "nearest" });
  }

  #show() {
    const { outcomes } = this.store.state;
    const pager = byId("outcome-page");
    const page = Math.min(
      Math.max(0, pager.selectedIndex),
      Math.floor((outcomes.length - 1) / PAGE_ROWS),
    );
    const firsts = Array.from(
      { length: Math.ceil(outcomes.length / PAGE_ROWS) },
      (_, index) => index * PAGE_ROWS,
    );
    setOptions(
      pager,
      firsts.map((first) => [
        first,
        `${first + 1}–${Math.min(outcomes.length, first + PAGE_ROWS)}`,
      ]),
    );
    pager.selectedIndex = page;
    pager.hidden = firsts.length === 1;
    this.table.show(outcomes.length, 1, firsts[page], PAGE_ROWS);
    this.table.fill(this.#resultsOf);
    byId("add-outcome").disabled = outcomes.length === MOST_OUTCOMES;
    const totals = this.sides.map((name, side) => {
      const total = outcomes.reduce((sum, row) => sum + parseNumber(row[side + 1]), 0);
      if (!(total > 0) || Math.abs(total - 1) < 1e-5) return "";
      return t("{name} adds up to {total}, so each value is divided by that.", {
        name,
        total: plain(total),
      });
    });
    fillSlots({ totals: totals.join(" ") });
    if (JSON.stringify(outcomes) !== this.#pasted) this.#mirror();
  }

  /** Show the table's numbers in the boxes, so that they can be copied or changed there. */
  #mirror() {
    const { outcomes, pasting } = this.store.state;
    this.#boxes.forEach((box, side) => {
      box.value = pasting === "numbers" ? outcomes.map((row) => row[side + 1]).join(" ") : "";
    });
    this.#complain("paste", "");
  }

  #paste() {
    const { outcomes, pasting } = this.store.state;
    try {
      const rows = combine(
        this.#boxes.map(({ value }) =>
          pasting === "numbers" ? readNumbers(value) : count(value, pasting),
        ),
      );
      if (rows.length > MOST_OUTCOMES) {
        throw new RangeError(
          t("That makes {count} outcomes, and there is room for {most}.", {
            count: whole(rows.length),
            most: whole(MOST_OUTCOMES),
          }),
        );
      }
      const isSame = rows.length === outcomes.length && rows[0][0] === null;
      const pasted = rows.map(([name, first, second], index) =>
        (isSame
          ? [outcomes[index][0], first, second ?? outcomes[index][2]]
          : [name ?? letter(index), first, second ?? ""]
        ).map(cell),
      );
      this.#pasted = JSON.stringify(pasted);
      this.#complain("paste", "");
      this.save(pasted);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#complain("paste", error.message);
    }
  }
}
