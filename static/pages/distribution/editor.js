// The distribution editor: a table of outcomes, and boxes to paste into.

import { byId, fillSlots, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { parseTyped, plain } from "../../shared/ui/numbers.js";
import { reveal } from "../../shared/ui/reveal.js";
import { Rows } from "../../shared/ui/rows.js";
import { Boxes } from "./boxes.js";
import { unusedName } from "./merge.js";
import { cell, MOST_OUTCOMES, valueCell, withValues } from "./outcomes.js";
import { repeatedIn, repeatedName } from "./paste.js";

const PAGE_ROWS = 50;

export class Editor {
  /** @type {(index: number) => string[]} */
  #resultsOf = () => [];
  #blanks;

  /**
   * @param {import("../../shared/state/store.js").Store} store
   * @param {{sides: string[], results: string[], third: string, revalued?: import("../../shared/state/store.js").State}} layout
   * `third` labels the last editable column, and `revalued` is set when a value of P is replaced
   */
  constructor(store, { sides, results, third, revalued = {} }) {
    this.store = store;
    this.sides = sides;
    this.#blanks = results.map(() => "");
    this.save = (/** @type {string[][]} */ outcomes) => {
      const isRevalued = outcomes.some((row, index) => row[1] !== store.state.outcomes[index]?.[1]);
      store.set({ outcomes, ...(isRevalued && revalued) });
    };
    const labels = [t("Outcome"), sides.length > 1 ? "P" : t("Value"), third];
    this.table = new Rows("outcome-table", {
      editable: labels.map((label, column) => ({
        label,
        check: column > 0 && column <= sides.length ? valueCell : cell,
        get: (index) => store.state.outcomes[index]?.[column],
        set: (index, text) => {
          const { outcomes } = store.state;
          this.save(outcomes.with(index, outcomes[index].with(column, text)));
        },
        isText: true,
      })),
      results,
      remove: (index) => store.set({ outcomes: store.state.outcomes.toSpliced(index, 1) }),
    });
    byId("add-outcome").addEventListener("click", () => this.#add());
    byId("outcome-page").addEventListener("change", () => this.#show());
    store.watch(["outcomes"], () => this.#show());
    new Boxes(this);
  }

  /** Put in numbers from a chart, unless it still shows other rows than the table has.
   * @param {number} column @param {number[]} values */
  setValues(column, values) {
    const { outcomes } = this.store.state;
    if (values.length === outcomes.length) this.save(withValues(outcomes, column, values));
  }

  /** @param {number} count of the rows that have results
   * @param {(index: number) => string[]} resultsOf the texts of each row's last columns */
  fill(count, resultsOf) {
    this.#resultsOf = (index) => (index < count ? resultsOf(index) : this.#blanks);
    this.table.fill(this.#resultsOf);
  }

  /** A View's `report`. @param {import("../../shared/net/api.js").Refusal | null} refusal */
  report = (refusal) => {
    setText(byId("editor-problem"), refusal?.message ?? "");
    // The last results may be those of other rows.
    if (refusal) this.fill(0, () => []);
  };

  #add() {
    const { outcomes } = this.store.state;
    const row = [unusedName(outcomes, outcomes.length), "", ""].map((text, column) =>
      column > 0 && column <= this.sides.length ? outcomes.at(-1)[column] : text,
    );
    this.store.set({ outcomes: [...outcomes, row] });
    byId("outcome-page").selectedIndex = byId("outcome-page").length - 1;
    this.#show();
    reveal(this.table.rows.at(-1).row);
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
      const total = outcomes.reduce((sum, row) => sum + parseTyped(row[side + 1]), 0);
      if (!(total > 0) || Math.abs(total - 1) < 1e-5) return "";
      return t("{name} adds up to {total}, so each value is divided by that.", {
        name,
        total: plain(total),
      });
    });
    fillSlots({ totals: totals.join(" ") });
    const repeated = repeatedIn(outcomes.map((/** @type {string[]} */ [name]) => name));
    setText(byId("name-problem"), repeated === undefined ? "" : repeatedName(repeated));
  }
}
