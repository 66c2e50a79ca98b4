// The editable list of (number, label) rows that two parts of the page use.

import { byId } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { Rows, tupleColumn } from "../../shared/ui/rows.js";
import { anyLabel, MOST_ROWS } from "./state.js";

/**
 * @param {import("../../shared/state/store.js").Store} store
 * @param {{key: string, table: string, button: string, label: string, check: import("../../shared/state/schema.js").Check, results: string[]}} parts
 */
export function exampleRows(store, { key, table, button, label, check, results }) {
  const rows = new Rows(table, {
    editable: [
      tupleColumn(store, key, 0, label, check),
      tupleColumn(store, key, 1, t("Label z"), anyLabel),
    ],
    results,
    remove: (index) => store.set({ [key]: store.state[key].toSpliced(index, 1) }),
  });
  byId(button).addEventListener("click", () => store.set({ [key]: [...store.state[key], [0, 1]] }));
  store.watch([key], (state) => {
    rows.show(state[key].length);
    byId(button).disabled = state[key].length === MOST_ROWS;
  });
  return rows;
}
