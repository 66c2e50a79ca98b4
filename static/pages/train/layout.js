// Which panels are on show.

import { recall, remember } from "../../shared/state/storage.js";
import { all, byId } from "../../shared/ui/dom.js";
import { changeQuery } from "../../shared/ui/presenting.js";

/** @typedef {import("../../shared/state/store.js").Store} Store */

// All that can be changed while the controls are folded away, short of choosing another example.
const FIRST_SCREEN_KEYS = ["step", "detail", "code", "focus", "points", "probe"];

/** A newcomer gets the race alone. Any other experiment comes with its controls. @param {Store} store */
function startFolding(store) {
  const query = new URLSearchParams(location.search);
  const isPlainRace = () => store.matches({}, FIRST_SCREEN_KEYS);
  let isUnfolded = false;

  /** @param {boolean} unfolds */
  function show(unfolds) {
    isUnfolded = unfolds;
    document.body.classList.toggle("folded", !unfolds);
    byId("unfold").setAttribute("aria-pressed", String(unfolds));
    for (const part of all("[data-folds]")) part.hidden = !unfolds;
    for (const part of all("[data-folded]")) part.hidden = unfolds;
  }
  const putInLink = () => changeQuery({ controls: isUnfolded ? "all" : "few" });

  // A lesson or a link that hides controls has made its own choice of them.
  const isTailored = query.has("hide") || query.has("embed");
  const linked = query.get("controls");
  show(linked ? linked === "all" : isTailored || !isPlainRace() || recall("unfolded", false));

  byId("unfold").addEventListener("click", () => {
    show(!isUnfolded);
    remember("unfolded", isUnfolded);
    putInLink();
  });
  byId("present").addEventListener("toggle", putInLink);
  let wasPlainRace = isPlainRace();
  store.watch(null, () => {
    const hasLeftRace = wasPlainRace && !isPlainRace();
    wasPlainRace = isPlainRace();
    if (!hasLeftRace || isUnfolded) return;
    show(true);
    changeQuery({ controls: "" });
  });
}

/** On a phone a panel opens below the plane. `scrollIntoView` would move an embedding page too. @param {Element} panel */
function reveal(panel) {
  const { top } = panel.getBoundingClientRect();
  if (top > 0.7 * innerHeight) scrollBy(0, top - 0.1 * innerHeight);
}

/** @param {Store} store */
export function startLayout(store) {
  startFolding(store);
  store.watch(["detail"], ({ detail }) =>
    document.body.classList.toggle("detailed", detail !== ""),
  );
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
  let opened = store.state.detail;
  store.watch(["detail"], ({ detail }) => {
    if (detail && detail !== opened) requestAnimationFrame(() => reveal(byId(`detail-${detail}`)));
    opened = detail;
  });
}
