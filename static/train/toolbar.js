// Playback, and the options of training.

import { disable } from "../shared/controls.js";
import { isDrawable } from "../shared/dataset.js";
import { byId, setText } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { lossesOf, rateAt } from "./experiment.js";
import { TABLE } from "./state.js";

const USUAL_RATES = { sgd: TABLE.rate[0], momentum: 0.03, adam: 0.03, newton: TABLE.rate[0] };

/** @param {import("./player.js").Player} player @returns {Record<string, Partial<import("../shared/controls.js").Binding>>} */
export function startToolbar(player) {
  const { store } = player;
  const timeline = document.querySelector('[type="range"][data-key="step"]');
  byId("play").addEventListener("click", () => (player.isPlaying ? player.pause() : player.play()));
  byId("rewind").addEventListener("click", () => {
    player.pause();
    player.rewind();
  });
  byId("advance").addEventListener("click", () => {
    player.pause();
    player.advance();
  });
  player.onChange(() => {
    byId("play").classList.toggle("playing", player.isPlaying);
    setText(byId("play").lastElementChild, player.isPlaying ? t("Pause") : t("Play"));
    if (!player.race || timeline.max === String(player.race.lastStep)) return;
    timeline.max = player.race.lastStep;
    timeline.value = player.step;
  });
  store.watch(["optimizer", "losses", "data", "points"], (state) => {
    for (const key of ["rate", "batch", "losses", "speed"])
      disable(key, state.optimizer === "newton");
    disable("focus", lossesOf(state).length === 1);
    disable("standardize", isDrawable(state));
    disable("test", state.points !== null);
  });
  return {
    step: {
      get: () => Math.min(store.state.step, player.race?.lastStep ?? Infinity),
      set(step) {
        player.pause();
        const { stride = 1, lastStep = step } = player.race ?? {};
        // Round away from the current step, so that an arrow key always moves.
        const toFrame = step > store.state.step ? Math.ceil : Math.floor;
        store.set({ step: Math.min(lastStep, toFrame(step / stride) * stride) });
      },
    },
    rate: {
      get: () => rateAt(store.state, store.state.step),
      set: (rate) => player.changeRate(rate),
    },
    optimizer: {
      set: (optimizer) =>
        store.set({ optimizer, rate: USUAL_RATES[optimizer], rateChanges: [], step: 0 }),
    },
    losses: {
      get: () => (store.state.optimizer === "newton" ? "cross_entropy" : store.state.losses),
      set: (losses) => store.set({ losses, ...(losses !== "both" && { surface: losses }) }),
    },
    focus: {
      get: () =>
        lossesOf(store.state).length === 1 ? lossesOf(store.state)[0] : store.state.focus,
    },
    standardize: { get: () => store.state.standardize && !isDrawable(store.state) },
  };
}
