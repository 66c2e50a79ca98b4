// The table in which outcomes are named, valued, added and removed.

import { View } from "../../shared/net/view.js";
import { html, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { parseTyped, plain } from "../../shared/ui/numbers.js";
import { reveal } from "../../shared/ui/reveal.js";
import { Rows } from "../../shared/ui/rows.js";
import { repeatedIn, repeatedName, unusedName } from "./outcome-names.js";
import { cell, MAX_OUTCOMES, saveOutcomes, valueCell } from "./outcomes.js";

const PAGE_ROWS = 50;

/**
 * @param {object} layout
 * @param {string[]} layout.sides ["P"] or ["P", "Q"]
 * @param {boolean} [layout.hasCode] whether the column after P's holds the user's code
 * @param {[heading: string, className?: string][]} layout.results
 * @param {(state: any) => Promise<(row: number) => string[]>} layout.ask gives each row's results
 * @returns {import("../../shared/ui/fields.js").Control}
 */
export const outcomeTable =
  ({ sides, hasCode, results, ask }) =>
  (store, key) => {
    const labels = [t("Outcome"), ...(sides.length > 1 ? sides : [t("Value")])];
    if (hasCode) labels.push(t("Your code"));
    const headings = [...labels, ...results.map(([heading]) => heading)].map((heading, column) =>
      html("th", { scope: "col", class: column === 0 && "words" }, heading),
    );
    const head = html("thead", {}, html("tr", {}, html("td"), ...headings, html("td")));
    const grid = html("table", { class: "compact" }, head);
    const adder = html("button", { type: "button", onclick: add }, t("Add an outcome"));
    const pager = html("select", {
      autocomplete: "off",
      "aria-label": t("Outcomes shown"),
      onchange: show,
    });
    const [problem, nameProblem] = [0, 1].map(() => html("p", { class: "problem", role: "alert" }));
    const sums = html("p", { class: "hint", "data-slot": "totals" });
    const element = html(
      "div",
      { class: "stack outcome-table" },
      html(
        "div",
        { class: "scrolls outcomes", "data-control": key, "data-title": t("Outcomes") },
        grid,
      ),
      html("div", { class: "row spread", "data-control": key }, adder, pager),
      problem,
      nameProblem,
      sums,
    );

    const rows = new Rows(grid, {
      editable: labels.map((label, column) => ({
        label,
        check: column > 0 && column <= sides.length ? valueCell : cell,
        get: (index) => store.state.outcomes[index]?.[column],
        set(index, typed) {
          const { outcomes } = store.state;
          saveOutcomes(store, outcomes.with(index, outcomes[index].with(column, typed)));
        },
        isText: true,
      })),
      results: results.map(([, className = ""]) => className),
      remove: (index) => store.set({ outcomes: store.state.outcomes.toSpliced(index, 1) }),
    });
    const view = new View(store, {
      within: element,
      keys: ["outcomes", "evenness", "unit"],
      ask,
      show: fill,
      report(refusal) {
        setText(problem, refusal?.message ?? "");
        fill();
      },
    });

    function fill() {
      // After a refusal, the last results may be those of other rows.
      const shown = view.refusal ? null : view.shown;
      rows.fill(shown?.reply ?? (() => []), shown?.state.outcomes.length ?? 0);
    }

    function add() {
      const { outcomes } = store.state;
      const row = [unusedName(outcomes, outcomes.length), "", ""].map((text, column) =>
        column > 0 && column <= sides.length ? outcomes.at(-1)[column] : text,
      );
      store.set({ outcomes: [...outcomes, row] });
      pager.selectedIndex = pager.length - 1;
      show();
      reveal(rows.rows[rows.rows.length - 1].row);
    }

    function show() {
      /** @type {string[][]} */
      const outcomes = store.state.outcomes;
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
      rows.show(outcomes.length, 1, firsts[page], PAGE_ROWS);
      fill();
      adder.disabled = outcomes.length === MAX_OUTCOMES;
      const totals = sides.map((name, side) => {
        const total = outcomes.reduce((sum, row) => sum + parseTyped(row[side + 1]), 0);
        if (!(total > 0) || Math.abs(total - 1) < 1e-5) return "";
        return t("{name} adds up to {total}, so each value is divided by that.", {
          name,
          total: plain(total),
        });
      });
      setText(sums, totals.join(" "));
      grid.classList.toggle("as-typed", !totals.some(Boolean) && !store.state.evenness);
      const repeated = repeatedIn(outcomes.map(([name]) => name));
      setText(nameProblem, repeated === undefined ? "" : repeatedName(repeated));
    }

    store.watch(["outcomes", "evenness"], show);
    return element;
  };
