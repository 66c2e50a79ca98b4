// A table whose rows are a list in the page's state, and can be edited, added and removed.

import { bind } from "./controls.js";
import { html, setText } from "./dom.js";
import { t } from "./i18n.js";

/**
 * @typedef {object} Editable a column of typed fields
 * @property {string} label
 * @property {(index: number) => any} get
 * @property {(index: number, value: any) => void} set
 * @property {import("../state/schema.js").Check} check
 * @property {boolean} [isText]
 */

export class Rows {
  /** @type {{cells: HTMLElement[], inputs: HTMLInputElement[], refreshers: (() => void)[], row: HTMLElement}[]} */
  rows = [];
  #first = 0;

  /**
   * @param {HTMLTableElement} table
   * @param {{editable: Editable[], results: string[], remove?: (index: number) => void, name?: (index: number) => string}} layout
   * `results` holds a class name for each column that the page fills
   */
  constructor(table, layout) {
    this.layout = layout;
    this.body = html("tbody");
    table.tHead?.after(this.body);
  }

  /**
   * @param {number} count @param {number} [least] with this few rows, none can be removed
   * @param {number} [first] @param {number} [most] the part of a long list that is shown
   */
  show(count, least = 1, first = 0, most = count) {
    const shown = Math.min(most, count - first);
    while (this.rows.length > (first === this.#first ? shown : 0)) this.rows.pop()?.row.remove();
    this.#first = first;
    while (this.rows.length < shown) this.rows.push(this.#build(first + this.rows.length));
    for (const { refreshers, row } of this.rows) {
      for (const refresh of refreshers) refresh();
      row.querySelector(".remove button")?.toggleAttribute("disabled", count <= least);
    }
  }

  /** @param {(index: number) => string[]} textsOf @param {number} [count] rows that have results */
  fill(textsOf, count = Infinity) {
    this.rows.forEach(({ cells }, place) => {
      const index = this.#first + place;
      const texts = index < count ? textsOf(index) : cells.map(() => "");
      for (const [column, text] of texts.entries()) setText(cells[column], text);
    });
  }

  /** @param {number} index */
  #build(index) {
    const { editable, results, remove, name } = this.layout;
    const title = name?.(index) ?? String(index + 1);
    const inputs = editable.map(({ label, isText }) =>
      html("input", {
        type: "text",
        class: isText ? "words" : "number",
        "aria-label": `${label} ${title}`,
      }),
    );
    const refreshers = editable.map(({ get, set, check }, column) =>
      bind(inputs[column], { get: () => get(index), set: (value) => set(index, value), check }),
    );
    const cells = results.map((className) => html("td", { class: className }));
    const row = html(
      "tr",
      {},
      html("th", { scope: "row" }, title),
      ...inputs.map((input) => html("td", {}, input)),
      ...cells,
    );
    if (remove) {
      const attributes = {
        class: "quiet",
        "aria-label": t("Remove {name}", { name: title }),
        onclick: () => remove(index),
      };
      row.append(html("td", { class: "remove" }, html("button", attributes, "✕")));
    }
    this.body.append(row);
    return { row, cells, inputs, refreshers };
  }
}

/**
 * One column of a state key that holds a list of tuples.
 * @param {import("../state/store.js").Store} store @param {string} key @param {number} column
 * @param {string} label @param {import("../state/schema.js").Check} check @returns {Editable}
 */
export const tupleColumn = (store, key, column, label, check) => ({
  label,
  check,
  get: (index) => store.state[key][index]?.[column],
  set(index, value) {
    const rows = store.state[key];
    store.set({ [key]: rows.with(index, rows[index].with(column, value)) });
  },
});
