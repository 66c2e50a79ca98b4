// The Softmax tab's side panel: the table of classes, and the losses' working.

import { MAX_CLASSES, trueClassOf } from "../../figures/parts/true-class.js";
import {
  askSoftmaxLoss,
  classLogit,
  gradientsOf,
  logitSetter,
  table,
} from "../../figures/softmax-loss.js";
import { View } from "../../shared/net/view.js";
import { byId, fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { COMPARED_LOSSES } from "../../shared/ui/losses.js";
import { letter, precise } from "../../shared/ui/numbers.js";
import { Rows } from "../../shared/ui/rows.js";
import { withoutClass } from "./classes.js";

/** @param {import("../../shared/state/store.js").StoreOf<typeof import("./state.js").TABLE>} store */
export function startClassTable(store) {
  const rows = new Rows(byId("class-table"), {
    name: letter,
    editable: [
      {
        label: t("Logit"),
        get: (index) => store.state.logits[index],
        set: logitSetter(store),
        check: classLogit,
      },
    ],
    results: ["", ...COMPARED_LOSSES],
    remove: (index) => store.set(withoutClass(store.state, index)),
  });
  byId("add-class").addEventListener("click", () =>
    store.set({ logits: [...store.state.logits, 0], trueClass: trueClassOf(store.state) }),
  );
  store.watch(["logits"], ({ logits }) => {
    rows.show(logits.length, 2);
    byId("add-class").disabled = logits.length === MAX_CLASSES;
  });
  new View(store, {
    tabs: ["softmax"],
    keys: Object.keys(table),
    ask: askSoftmaxLoss,
    show(reply, { logits }) {
      const columns = [reply.probabilities[0], ...gradientsOf(reply).map(({ values }) => values)];
      rows.fill((index) => columns.map((values) => precise(values[index] ?? null)), logits.length);
      fillSlots({
        "softmax.cross_entropy": precise(reply.cross_entropy.mean, 6),
        "softmax.mse": precise(reply.mse.mean, 6),
        perplexity: precise(reply.perplexity, 6),
      });
    },
  });
}
