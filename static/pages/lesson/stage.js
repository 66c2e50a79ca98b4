// What a step shows beside its text: a figure, or a whole page in a frame.

import { loadFigure } from "../../figures/index.js";
import { readJson } from "../../shared/net/api.js";
import { busyWith } from "../../shared/state/activity.js";
import { all } from "../../shared/ui/dom.js";
import { standAlone } from "../../shared/ui/figure.js";
import { t } from "../../shared/ui/i18n.js";
import { hasReached } from "../lessons/judging.js";
import { framedPage } from "./framed-page.js";

/** @import { State } from "../../shared/state/store.js" */
/**
 * The keys of a step, which docs/lessons.md explains.
 * @typedef {{figure: string | null, controls: string[], cover: string[], page: string | null,
 *   example: string, covered: boolean, state: State, hide: string[], control: string, goal: State | null}} Setting
 */
/**
 * @typedef {object} Stage
 * @property {() => void} uncover once the question is answered
 * @property {(onGoal: () => void) => void} begin the task: ring its control, and watch for its goal
 * @property {() => void} setGoal
 */

/** @param {HTMLElement} box @param {Setting} setting @returns {Promise<Stage>} */
async function figureIn(box, { figure, state, controls, cover, hide, control, goal }) {
  const [caption] = all(".caption", box);
  const { element, store } = standAlone(await loadFigure(String(figure)), {
    state,
    controls,
    caption,
  });
  const named = (/** @type {string} */ name) =>
    all(name === "story" ? ".story" : `[data-control="${name}"]`, element);
  for (const part of hide.flatMap(named)) part.classList.add("withheld");
  const covered = cover.flatMap(named);
  for (const part of covered) {
    part.dataset.covered = t("Answer the question to see this.");
    part.inert = true;
  }
  box.replaceChildren(element);
  return {
    uncover() {
      for (const part of covered) {
        delete part.dataset.covered;
        part.inert = false;
      }
    },
    begin(onGoal) {
      const pointed = named(control);
      for (const part of pointed) part.classList.add("pointed");
      // The reader may have moved things already, so the way to the goal is from the step's state.
      const began = { ...store.defaults, ...state };
      store.watch(null, (now) => {
        if (!goal || !hasReached(goal, began, now)) return;
        for (const part of pointed) part.classList.remove("pointed");
        onGoal();
      });
    },
    setGoal: () => store.set({ ...goal }),
  };
}

/** @param {HTMLElement} box @returns {Promise<Stage>} */
export function stageIn(box) {
  /** @type {Setting} */
  const setting = readJson(String(box.dataset.stage));
  return busyWith(
    setting.figure ? figureIn(box, setting) : Promise.resolve(framedPage(box, setting)),
  );
}
