// Which panels are on show.

import { all, byId } from "../shared/ui/dom.js";

/** @param {import("../shared/state/store.js").Store} store */
export function startLayout(store) {
  for (const button of all("[data-detail]")) {
    const { detail } = button.dataset;
    button.addEventListener("click", () =>
      store.set({ detail: store.state.detail === detail ? "" : detail }),
    );
    store.watch(["detail"], (state) => {
      button.setAttribute("aria-pressed", String(state.detail === detail));
      byId(`detail-${detail}`).hidden = state.detail !== detail;
    });
  }
}
