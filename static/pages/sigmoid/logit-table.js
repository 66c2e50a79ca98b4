// The softmax's logits as a table to edit, with their probabilities.

import {
  isPinned,
  LARGEST,
  logitsOf,
  MAX_LOGITS,
  offsetOf,
  withLogit,
  withOutcome,
  withoutOutcome,
} from "../../figures/parts/logits.js";
import { askSoftmax, table } from "../../figures/softmax.js";
import { View } from "../../shared/net/view.js";
import { number } from "../../shared/state/schema.js";
import { byId } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { letter, precise } from "../../shared/ui/numbers.js";
import { Rows } from "../../shared/ui/rows.js";

/** @param {import("../../shared/state/store.js").StoreOf<typeof table>} store */
export function startLogitTable(store) {
  const rows = new Rows(byId("logit-table"), {
    name: letter,
    editable: [
      {
        label: t("Logit"),
        get: (index) => logitsOf(store.state)[index],
        set: (index, logit) => store.set(withLogit(store.state, index, logit)),
        check: (value) =>
          number(offsetOf(store.state) - LARGEST, offsetOf(store.state) + LARGEST)(value),
      },
    ],
    results: ["", ""],
    remove: (index) => store.set(withoutOutcome(store.state, index)),
  });
  byId("add-logit").addEventListener("click", () => store.set(withOutcome(store.state)));
  store.watch(["logits", "shift", "pinned"], (state) => {
    rows.show(state.logits.length, 2);
    for (const [index, { inputs }] of rows.rows.entries())
      inputs[0].disabled = isPinned(state, index);
    byId("add-logit").disabled = state.logits.length === MAX_LOGITS;
  });
  new View(store, {
    tabs: ["relative"],
    keys: Object.keys(table),
    ask: askSoftmax,
    show: ({ probabilities, ratios }) =>
      rows.fill(
        (index) => [precise(probabilities[index], 6), precise(ratios[index], 6)],
        probabilities.length,
      ),
  });
}
