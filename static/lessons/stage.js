// The real page, in a frame beside the lesson.

import { toFragment } from "../shared/state/store.js";
import { byId, html } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { toJson } from "../shared/ui/numbers.js";
import { queryWith } from "../shared/ui/presenting.js";

/** A number meets its goal once it has moved from its starting value to the goal or past it.
 * @param {any} value @param {any} began @param {any} goal */
function hasReached(value, began, goal) {
  if (typeof goal !== "number") return toJson(value) === toJson(goal);
  return (value - began) / (goal - began) >= 0.98;
}

/**
 * @param {any} step @param {import("../shared/state/store.js").State} state
 * @param {AbortSignal} signal @param {() => void} onGoal called while the page is in the goal's state
 * @returns {{point: () => void, setGoal: () => Promise<void>}}
 */
export function openStage(step, state, signal, onGoal) {
  const hide = ["presets", ...step.hide].join();
  const query = queryWith({ embed: "1", hide, example: step.example });
  const src = `./${step.page}${query}${toFragment(state)}`;
  const frame = html("iframe", { src, inert: step.covered, title: t("The page to try it on") });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  const send = (/** @type {string} */ type, /** @type {string} */ detail) =>
    loaded.then(() => frame.contentWindow?.dispatchEvent(new CustomEvent(type, { detail })));
  let began = null;
  loaded.then(() => {
    frame.contentWindow.addEventListener("state", ({ detail }) => {
      began ??= detail;
      const wanted = Object.entries(step.goal);
      if (wanted.every(([key, goal]) => hasReached(detail[key], began[key], goal))) onGoal();
    });
    // The page answers this event by sending its state.
    send("point-at", "");
  });
  byId("stage").append(frame);
  signal.addEventListener("abort", () => frame.remove());
  return {
    point() {
      frame.inert = false;
      send("point-at", step.control);
    },
    setGoal: () => send("set-state", toJson(step.goal)),
  };
}
