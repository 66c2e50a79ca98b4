// Playback, and the options of training.

import { isDrawable } from "../../shared/state/dataset.js";
import { disable } from "../../shared/ui/controls.js";
import { all, byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { NEWTON_LOSSES } from "../../shared/ui/losses.js";
import { chosenRateAt, lossesOf } from "./experiment.js";
import { settingsOf } from "./state.js";

/** @type {typeof all<HTMLInputElement>} */
const inputs = all;

/** @param {import("./player.js").Player} player @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startToolbar(player) {
  const { store } = player;
  const [timeline] = inputs('[type="range"][data-key="step"]');
  byId("play").addEventListener("click", () => (player.isPlaying ? player.pause() : player.play()));
  byId("rewind").addEventListener("click", () => {
    player.pause();
    player.rewind();
  });
  byId("advance").addEventListener("click", () => {
    player.pause();
    player.advance();
  });
  const [plainDescent] = all('#optimizer-select [value="sgd"]');
  player.onChange(() => {
    // Nothing is stochastic about a batch that holds every row.
    const { batch } = settingsOf(store.state);
    const takesAllRows = batch === 0 || batch >= player.race?.sample.train_rows;
    setText(plainDescent, takesAllRows ? t("Gradient descent") : "SGD");
    byId("play").classList.toggle("playing", player.isPlaying);
    setText(byId("play").lastElementChild, player.isPlaying ? t("Pause") : t("Play"));
    if (!player.race || timeline.max === String(player.race.lastStep)) return;
    timeline.max = String(player.race.lastStep);
    timeline.value = String(player.step);
  });
  store.watch(["optimizer", "losses", "data", "points"], (state) => {
    const isNewton = state.optimizer === "newton";
    for (const key of ["rate", "batch", "speed"]) disable(key, isNewton);
    disable("losses", isNewton && NEWTON_LOSSES.length === 1);
    const racers = lossesOf(state);
    for (const input of inputs('[data-key="focus"]'))
      input.disabled = racers.length === 1 || !racers.includes(input.value);
    disable("standardize", isDrawable(state));
    disable("test", state.points !== null);
  });
  return {
    step: {
      get: () => player.race?.frameStep(store.state.step) ?? store.state.step,
      set(step) {
        player.pause();
        const { stride = 1, lastStep = step } = player.race ?? {};
        // Round away from the current step, so that an arrow key always moves.
        const toFrame = step > store.state.step ? Math.ceil : Math.floor;
        store.set({ step: Math.min(lastStep, toFrame(step / stride) * stride) });
      },
    },
    rate: {
      get() {
        const { state } = store;
        if (state.optimizer === "newton") return "";
        return chosenRateAt(state, state.step) ?? settingsOf(state).rate ?? player.race?.rateAt(0);
      },
      set: (rate) => player.changeRate(rate),
    },
    batch: { get: () => settingsOf(store.state).batch },
    epochs: { get: () => settingsOf(store.state).epochs ?? player.race?.training.epochs },
    optimizer: {
      // One optimiser's rate means something else to another.
      set: (optimizer) => store.set({ optimizer, rate: null, rateChanges: [], step: 0 }),
    },
    losses: {
      get() {
        const racers = lossesOf(store.state);
        return racers.length === 1 ? racers[0] : store.state.losses;
      },
      set: (losses) => store.set({ losses, surface: "" }),
    },
    focus: {
      get() {
        const racers = lossesOf(store.state);
        return racers.includes(store.state.focus) ? store.state.focus : racers[0];
      },
    },
    standardize: { get: () => store.state.standardize && !isDrawable(store.state) },
  };
}
