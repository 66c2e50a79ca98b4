// Playback, and the options of training that only the page has.

import { lossesOf } from "../../figures/parts/race/experiment.js";
import { bindPlayback } from "../../figures/parts/race/stage.js";
import { optimizerOf, settingsOf } from "../../figures/parts/race/state.js";
import { isDrawable } from "../../shared/state/dataset.js";
import { all, byId } from "../../shared/ui/dom.js";
import { slider, tick } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";

/** @type {Record<string, import("../../shared/ui/fields.js").Control>} */
export const toolbarControls = {
  test: slider(
    t("Test share"),
    { min: 0, max: 0.8, step: 0.05 },
    { isDisabled: (state) => state.points !== null },
  ),
  balance: tick(t("Weight both classes equally")),
  standardize: (store, key) =>
    tick(t("Standardise (not for drawn or generated data)"), {
      get: () => store.state.standardize && !isDrawable(store.state),
      isDisabled: isDrawable,
    })(store, key),
};

/** @param {import("../../figures/parts/race/player.js").Player} player */
export function startToolbar(player) {
  const { store } = player;
  bindPlayback(player, { play: byId("play"), advance: byId("advance"), rewind: byId("rewind") });
  store.watch(["optimizer", "losses"], (state) => {
    for (const key of ["batch", "speed"])
      byId(`${key}-select`).disabled = !optimizerOf(state).hasRate;
    const racers = lossesOf(state);
    for (const input of /** @type {HTMLInputElement[]} */ (all('[data-key="focus"]')))
      input.disabled = racers.length === 1 || !racers.includes(input.value);
  });
  return {
    batch: { get: () => settingsOf(store.state).batch },
    focus: {
      get() {
        const racers = lossesOf(store.state);
        return racers.includes(store.state.focus) ? store.state.focus : racers[0];
      },
    },
  };
}
