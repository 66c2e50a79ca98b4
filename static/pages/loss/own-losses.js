// The panels in which losses are chosen or typed, and their links to a race on Train.

import { KEYS, lossesOf } from "../../figures/parts/chosen-losses.js";
import { all } from "../../shared/ui/dom.js";
import { COMPARED_LOSSES, TYPED } from "../../shared/ui/losses.js";
import { addressOf } from "../../shared/ui/sharing.js";

/** @param {import("../../shared/state/store.js").StoreOf<typeof import("./state.js").TABLE>} store */
export function startOwnLosses(store) {
  store.watch(KEYS, (state) => {
    const { formula } = state;
    if (formula || String(lossesOf(state)) !== String(COMPARED_LOSSES))
      for (const panel of all("details.own-losses")) panel.setAttribute("open", "");
    for (const link of all("a.race-loss")) {
      link.hidden = !formula;
      link.setAttribute("href", addressOf("", { formula, losses: `cross_entropy,${TYPED}` }));
    }
  });
}
