// Playback, and the options of training that only the page has.

import { controls } from "../../figures/parts/race/controls.js";
import { bindPlayback } from "../../figures/parts/race/stage.js";
import { optimizerOf, RACES, settingsOf } from "../../figures/parts/race/state.js";
import { isDrawable } from "../../shared/state/dataset.js";
import { all, byId } from "../../shared/ui/dom.js";
import { slider, tick } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { TYPED } from "../../shared/ui/losses.js";

/** @type {Record<string, import("../../shared/ui/fields.js").Control>} */
export const toolbarControls = {
  // On this page, links and lessons mean the neuron's working by `formula`.
  typedLoss(store, name) {
    const field = controls.formula(store, "formula");
    field.dataset.control = name;
    field.dataset.title = t("Your loss");
    return field;
  },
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
    byId("typed-panel").hidden = !RACES[state.losses].includes(TYPED);
  });
  // One step in full needs a step that stands still, and on a phone Pause is then out of sight.
  store.watch(["detail"], ({ detail }) => detail === "step" && player.isPlaying && player.pause());
  let offered = "";
  function offerFocus() {
    const { losses } = player;
    if (String(losses) === offered) return;
    offered = String(losses);
    for (const input of /** @type {HTMLInputElement[]} */ (all('[data-key="focus"]'))) {
      input.disabled = losses.length === 1 || !losses.includes(input.value);
      /** @type {HTMLElement} */ (input.parentElement).hidden = !losses.includes(input.value);
    }
  }
  store.watch(null, offerFocus);
  player.onChange(offerFocus);
  return {
    batch: { get: () => settingsOf(store.state).batch },
    focus: { get: () => player.focus },
  };
}
