// Play and a slider for a descent that is already known. Its key holds the share that has been played.

import { wantsLessMotion } from "../../shared/chart/theme.js";
import { bind } from "../../shared/ui/controls.js";
import { html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { rounded, whole } from "../../shared/ui/numbers.js";

const PLAY_MILLISECONDS = 8000;
const STILLS = 8;

/** Time speeds up, or the first steps, in which most happens, would be a blink. @param {number} time @param {number} steps */
export const stepAt = (time, steps) => (time === 1 ? steps : (steps + 1) ** time - 1);

/** @param {import("../../shared/state/store.js").Store} store @param {string} key
 * @param {(state: import("../../shared/state/store.js").State) => string} [describe] how far it has got */
export function timeline(
  store,
  key,
  describe = (state) =>
    t("Step {step}", { step: whole(Math.floor(stepAt(state[key], state.steps))) }),
) {
  let animation = 0;
  const button = html("button", { type: "button", class: "primary" }, t("Play"));
  const range = { type: "range", min: 0, max: 1, step: 0.002, "data-key": key };
  const input = html("input", { ...range, "aria-label": t("Timeline") });
  const readout = html("span", { class: "name" });

  function pause() {
    cancelAnimationFrame(animation);
    animation = 0;
    setText(button, t("Play"));
  }

  function play() {
    const began = performance.now() - (store.state[key] % 1) * PLAY_MILLISECONDS;
    const tick = () => {
      const time = Math.min(1, (performance.now() - began) / PLAY_MILLISECONDS);
      animation = requestAnimationFrame(tick);
      store.set({
        [key]: wantsLessMotion() ? Math.floor(STILLS * time) / STILLS : rounded(time, 4),
      });
      if (time === 1 || !button.offsetParent) pause();
    };
    setText(button, t("Pause"));
    tick();
  }

  button.addEventListener("click", () => (animation ? pause() : play()));
  store.onJump(pause);
  const refresh = bind(input, {
    get: () => store.state[key],
    set(time) {
      pause();
      store.set({ [key]: time });
    },
  });
  store.watch(null, (state) => {
    refresh();
    input.ariaValueText = describe(state);
    setText(readout, input.ariaValueText);
  });
  return html("div", { class: "row timeline", "data-control": key }, button, input, readout);
}
