// What the learner has done. For each lesson's steps, "predictions" holds what was predicted, and
// "lessons" whether that was right, once the step is done. A done step may lack its prediction.

import { recall, remember } from "../shared/state/storage.js";

/** @typedef {import("./course.js").Lesson} Lesson */
/** @typedef {number | string} Guess the place of a choice, or the text that was typed */

/** @param {string} key @param {Lesson} lesson */
function entriesOf(key, lesson) {
  const kept = recall(key, {})[lesson.id];
  return lesson.steps.map((_, at) => kept?.[at] ?? null);
}

/** The first entry stands. @param {string} key @param {Lesson} lesson @param {number} at @param {unknown} value */
function enter(key, lesson, at, value) {
  const entries = entriesOf(key, lesson);
  entries[at] ??= value;
  remember(key, { ...recall(key, {}), [lesson.id]: entries });
}

/** @param {Lesson} lesson @returns {(boolean | null)[]} null for a step that is not done */
export const resultsOf = (lesson) => entriesOf("lessons", lesson);

/** @param {Lesson} lesson @returns {(Guess | null)[]} */
export const guessesOf = (lesson) => entriesOf("predictions", lesson);

/** @param {Lesson} lesson */
export const firstOpenStep = (lesson) => Math.max(0, resultsOf(lesson).indexOf(null));

/** @param {Lesson} lesson */
export const isBegun = (lesson) =>
  [...guessesOf(lesson), ...resultsOf(lesson)].some((entry) => entry !== null);

/** @param {Lesson} lesson @param {number} at @param {Guess} guess */
export const recordGuess = (lesson, at, guess) => enter("predictions", lesson, at, guess);

/** @param {Lesson} lesson @param {number} at @param {boolean} isRight */
export const recordResult = (lesson, at, isRight) => enter("lessons", lesson, at, isRight);

export function forgetProgress() {
  for (const key of ["lessons", "predictions"]) remember(key, {});
}
