// An editable table of examples, each a number and a label.

import { post } from "../../shared/net/api.js";
import { list, tuple } from "../../shared/state/schema.js";
import { html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { Rows, tupleColumn } from "../../shared/ui/rows.js";
import * as chosen from "./chosen-losses.js";
import { anyLabel, anyLogit } from "./one-example.js";

/** @import { StateOf, Store, Table } from "../../shared/state/store.js" */

export const MAX_ROWS = 100;

/** @satisfies {Table} */
export const table = {
  rows: [
    [
      [3, 1],
      [0.4, 1],
      [-1.5, 0],
      [0.8, 0],
      [-6, 1],
    ],
    list(tuple(anyLogit, anyLabel), 1, MAX_ROWS),
  ],
  ...chosen.table,
};
export const page = { path: "loss", state: { view: "many" } };

/** @param {StateOf<typeof table>} state */
export const askRows = (state) =>
  post("loss/parts", {
    logits: state.rows.map(([logit]) => logit),
    labels: state.rows.map(([, label]) => label),
    losses: chosen.requested(state),
  });

/** @param {string} text @param {string} [kind] its class */
export const heading = (text, kind) => html("th", { scope: "col", class: kind }, text);

/**
 * @param {Store} store @param {string} key
 * @param {{label: string, check: import("../../shared/state/schema.js").Check, results?: string[], headings?: Node[], corner?: string, kind?: string}} layout
 * `results` has a class for each further column, and `headings` names those columns
 */
export function exampleRows(store, key, layout) {
  const { label, check, results = [], headings = [], corner, kind = "compact" } = layout;
  const first = corner ? heading(corner) : html("td");
  const head = html(
    "tr",
    {},
    first,
    heading(label),
    heading(t("Label y")),
    ...headings,
    html("td"),
  );
  /** @type {HTMLTableElement} */
  const grid = html(
    "table",
    { class: kind, "data-control": key, "aria-label": t("Examples") },
    html("thead", {}, head),
  );
  const rows = new Rows(grid, {
    editable: [
      tupleColumn(store, key, 0, label, check),
      tupleColumn(store, key, 1, t("Label y"), anyLabel),
    ],
    results,
    remove: (index) => store.set({ [key]: store.state[key].toSpliced(index, 1) }),
  });
  const onclick = () => store.set({ [key]: [...store.state[key], [0, 1]] });
  const add = html("button", { type: "button", onclick }, t("Add an example"));
  store.watch([key], (state) => {
    rows.show(state[key].length);
    add.disabled = state[key].length === MAX_ROWS;
  });
  /** @type {HTMLElement} */
  const element = html(
    "div",
    { class: "stack examples" },
    html("div", { class: "scrolls" }, grid),
    html("div", { class: "row" }, add),
  );
  return { element, grid, rows };
}
