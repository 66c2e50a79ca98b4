// What the learner has done: one attempt for each step that was begun. An attempt names the step's
// edition, so it follows a step that is moved, and a step that is changed is asked again.

import { COURSE, recall, remember } from "../../shared/state/storage.js";
import { t } from "../../shared/ui/i18n.js";
import { parseGuess } from "./judging.js";

/** @typedef {import("./course.js").Lesson} Lesson */
/** @typedef {number | string} Guess the place of a choice, or the text that was typed */
/**
 * @typedef {object} Attempt
 * @property {string} lesson
 * @property {number} step counted from 1
 * @property {string} edition
 * @property {string} question as it read then
 * @property {Guess | null} guess null in progress from before predictions were kept
 * @property {string} [answer] the chosen text, as it read then
 * @property {boolean | null} right null until the step is done
 */

const PROGRESS = `${COURSE}progress`;
const READING = `${COURSE}reading`;
const FORGOTTEN = `${COURSE}forgotten`;
// Up to 0.2.0, progress was a list by step under each of these keys, for the whole host. Nothing
// tells whose it is, so each course takes a copy and none changes it.
const EARLIER_KEYS = ["lessons", "predictions", "answers"];

/** @param {Lesson} lesson @param {number} at @param {Guess | null} guess @returns {Attempt} */
function newAttempt(lesson, at, guess, edition = lesson.steps[at]?.edition) {
  const asked = lesson.steps.find((step) => step.edition === edition);
  const question = asked?.question ?? t("A question that is no longer asked");
  const answer = typeof guess === "number" ? asked?.choices[guess] : undefined;
  return { lesson: lesson.id, step: at + 1, edition, question, guess, answer, right: null };
}

/** Where no edition was stored, the place tells it. @param {Lesson} lesson @returns {Attempt[]} */
function migrated(lesson) {
  const [results, guesses, answers] = EARLIER_KEYS.map((key) => recall(key, {})[lesson.id] ?? []);
  return Array.from({ length: Math.max(results.length, guesses.length) }, (_, at) => ({
    ...newAttempt(lesson, at, guesses[at] ?? null, lesson.earlier[at] ?? ""),
    ...JSON.parse(answers[at] ?? "{}"),
    right: results[at] ?? null,
  })).filter(({ edition, guess, right }) => edition && (guess !== null || right !== null));
}

/** @returns {Attempt[]} */
const allAttempts = () => recall(PROGRESS, []);

/** @param {Lesson} lesson @param {Attempt[]} attempts */
const save = (lesson, attempts) =>
  remember(PROGRESS, [...allAttempts().filter((one) => one.lesson !== lesson.id), ...attempts]);

/** Renumbers the attempts at one question, which a lesson may ask several times. If there are as
 * many, they keep their order. Otherwise each stays, or takes the nearest, as in operations/results.py.
 * @param {Attempt[]} attempts in order @param {number[]} steps those that ask it now */
function follow(attempts, steps) {
  const free = steps.filter((step) => attempts.every((one) => one.step !== step));
  attempts.forEach((one, at) => {
    if (attempts.length === steps.length) one.step = steps[at];
    else if (free.length && !steps.includes(one.step)) {
      const gaps = free.map((step) => Math.abs(step - one.step));
      [one.step] = free.splice(gaps.indexOf(Math.min(...gaps)), 1);
    }
  });
}

/** With those at steps that have since changed. @param {Lesson} lesson */
function attemptsOf(lesson) {
  let attempts = allAttempts().filter((one) => one.lesson === lesson.id);
  if (attempts.length === 0 && !recall(FORGOTTEN, false)) {
    attempts = migrated(lesson);
    if (attempts.length) save(lesson, attempts);
  }
  attempts.sort((a, b) => a.step - b.step);
  for (const edition of new Set(attempts.map((one) => one.edition))) {
    follow(
      attempts.filter((one) => one.edition === edition),
      lesson.steps.flatMap((step, at) => (step.edition === edition ? [at + 1] : [])),
    );
  }
  return attempts;
}

/** One for each of today's steps, if it was begun. @param {Lesson} lesson */
const byStep = (lesson, attempts = attemptsOf(lesson)) =>
  lesson.steps.map(({ edition }, at) =>
    attempts.find((one) => one.step === at + 1 && one.edition === edition),
  );

/** @param {Lesson} lesson @param {number} at @param {(attempt: Attempt) => void} change */
function amend(lesson, at, change) {
  const attempts = attemptsOf(lesson);
  const attempt = byStep(lesson, attempts)[at];
  // Progress may have been forgotten in another tab.
  if (attempt) change(attempt);
  save(lesson, attempts);
}

/** @param {Lesson} lesson @returns {(boolean | null)[]} null for a step that is not done */
export const resultsOf = (lesson) => byStep(lesson).map((one) => one?.right ?? null);

/** @param {Lesson} lesson @returns {(Guess | null)[]} */
export const guessesOf = (lesson) => byStep(lesson).map((one) => one?.guess ?? null);

/** @param {Lesson} lesson */
export function scoreOf(lesson) {
  const results = resultsOf(lesson).filter((result) => result !== null);
  return t("{done} of {all} questions answered, {right} right", {
    done: results.length,
    all: lesson.steps.length,
    right: results.filter(Boolean).length,
  });
}

/** @param {Lesson} lesson */
export const isBegun = (lesson) => attemptsOf(lesson).length > 0;

/** Whether the step was answered only as it used to be. @param {Lesson} lesson @param {number} at */
export const hasChanged = (lesson, at) =>
  !byStep(lesson)[at] && attemptsOf(lesson).some(({ step }) => step === at + 1);

/** The first guess stands. @param {Lesson} lesson @param {number} at @param {Guess} guess */
export function recordGuess(lesson, at, guess) {
  if (!byStep(lesson)[at]) save(lesson, [...attemptsOf(lesson), newAttempt(lesson, at, guess)]);
}

/** @param {Lesson} lesson @param {number} at @param {boolean} isRight */
export const recordResult = (lesson, at, isRight) =>
  amend(lesson, at, (attempt) => {
    attempt.right ??= isRight;
  });

/** For a step whose answer has changed though its edition has not. @param {Lesson} lesson @param {number} at */
export const setAside = (lesson, at) =>
  amend(lesson, at, (attempt) => {
    attempt.edition += "-earlier";
  });

/** The attempts as a results file has them. @param {Lesson} lesson */
export const answersOf = (lesson) =>
  attemptsOf(lesson).map(({ step, edition, question, guess, answer, right }) => {
    const saved = { step, edition, question, right };
    if (typeof guess !== "string") return { ...saved, ...(answer && { answer, choice: guess }) };
    const number = parseGuess(guess);
    return { ...saved, answer: guess.trim(), number: Number.isNaN(number) ? null : number };
  });

/** Random, and outlasts forgetting, so that a second try is known as the same student's. */
export function browserMark() {
  const mark = recall("browser", crypto.getRandomValues(new Uint32Array(2)).join("-"));
  remember("browser", mark);
  return mark;
}

/** @returns {{lesson?: string, step?: number}} */
export const lastRead = () => recall(READING, {});

/** @param {Lesson} lesson @param {number} step counted from 1 */
export const recordReading = (lesson, step) => remember(READING, { lesson: lesson.id, step });

export function forgetProgress() {
  remember(PROGRESS, []);
  remember(READING, {});
  remember(FORGOTTEN, true);
}
