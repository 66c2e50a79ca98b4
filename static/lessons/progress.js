// What the learner has done: for each lesson's steps, whether the prediction was right.

import { recall, remember } from "../shared/state/storage.js";

/** @param {any} lesson @returns {(boolean | null)[]} null for a step that is not done */
export const resultsOf = (lesson) =>
  lesson.steps.map((_, at) => recall("lessons", {})[lesson.id]?.[at] ?? null);

/** @param {any} lesson */
export const firstOpenStep = (lesson) => Math.max(0, resultsOf(lesson).indexOf(null));

/** @param {any} lesson @param {number} at @param {boolean} isRight */
export function recordResult(lesson, at, isRight) {
  const results = resultsOf(lesson).with(at, isRight);
  remember("lessons", { ...recall("lessons", {}), [lesson.id]: results });
}

export const forgetProgress = () => remember("lessons", {});
