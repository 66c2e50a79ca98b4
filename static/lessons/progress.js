// What the learner has done. For each lesson's steps, "predictions" holds what was predicted, and
// "lessons" whether that was right, once the step is done. A done step may lack its prediction.
// "answers" holds the question and the prediction as they read then, since a lesson may be edited.

import { recall, remember } from "../shared/state/storage.js";
import { toJson } from "../shared/ui/numbers.js";
import { parseGuess } from "./judging.js";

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

/** @param {import("./course.js").Step} step @param {Guess | null} guess */
function answerTo({ edition, question, choices }, guess) {
  if (typeof guess === "string") {
    const number = parseGuess(guess);
    return {
      edition,
      question,
      answer: guess.trim(),
      number: Number.isNaN(number) ? null : number,
    };
  }
  const answer = choices[guess]?.text;
  return { edition, question, ...(answer && { answer, choice: guess }) };
}

/** @param {Lesson} lesson @param {number} at @param {Guess} guess */
export function recordGuess(lesson, at, guess) {
  enter("predictions", lesson, at, guess);
  // As text, in which an infinite guess survives.
  enter("answers", lesson, at, toJson(answerTo(lesson.steps[at], guessesOf(lesson)[at])));
}

/** The steps that were begun, as a results file has them. @param {Lesson} lesson */
export function answersOf(lesson) {
  const [guesses, results] = [guessesOf(lesson), resultsOf(lesson)];
  return entriesOf("answers", lesson).flatMap((kept, at) => {
    if (guesses[at] === null && results[at] === null) return [];
    const answer = kept ? JSON.parse(kept) : answerTo(lesson.steps[at], guesses[at]);
    return [{ step: at + 1, ...answer, right: results[at] }];
  });
}

/** Random, and outlasts forgetting, so that a second try is known as the same student's. */
export function browserMark() {
  const mark = recall("browser", crypto.getRandomValues(new Uint32Array(2)).join("-"));
  remember("browser", mark);
  return mark;
}

/** @param {Lesson} lesson @param {number} at @param {boolean} isRight */
export const recordResult = (lesson, at, isRight) => enter("lessons", lesson, at, isRight);

export function forgetProgress() {
  for (const key of ["lessons", "predictions", "answers"]) remember(key, {});
}
