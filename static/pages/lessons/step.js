// One step: predict, try it, and get the reason. The engine supplies the answer, unless the
// step states it. A step may have no task, and no page.

import { onlyRefusal, request } from "../../shared/net/api.js";
import { IS_SITE } from "../../shared/state/site.js";
import { byId, html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { reveal } from "../../shared/ui/reveal.js";
import { isRightGuess, parseGuess, rightChoice } from "./judging.js";
import {
  guessesOf,
  hasChanged,
  recordGuess,
  recordResult,
  resultsOf,
  setAside,
} from "./progress.js";
import { Stage } from "./stage.js";
import { spelled, typeset } from "./typesetting.js";

/** @typedef {import("./course.js").Lesson} Lesson */
/** @typedef {import("./course.js").Step} Step */
/** @typedef {import("./course.js").Dataset} Dataset */
/** @typedef {import("./progress.js").Guess} Guess */

/** The lesson's data set, or its substitute if that is not on this server. Every step asks, and so
 * waits for a server that is away before it opens its page. @param {Lesson} lesson */
async function datasetOf({ data }) {
  // A site has no server to wait for, and the page can show while the engine starts.
  if (IS_SITE && !data) return null;
  /** @type {{id: string, available: boolean}[]} */
  const listed = await request("GET", "datasets");
  if (!data) return null;
  return listed.find(({ id }) => id === data.wanted.id)?.available ? data.wanted : data.substitute;
}

/** @param {import("./course.js").Check} check @param {Dataset | null} dataset @returns {Promise<Record<string, any>>} */
async function askEngine({ path, body, read, times }, dataset) {
  const reply = await request("POST", path, { ...body, ...(dataset && { dataset }) });
  const valueAt = (/** @type {string} */ keys) =>
    keys.split(".").reduce((part, key) => part[key], reply);
  const values = Object.fromEntries(
    Object.entries(read).map(([name, keys]) => [name, valueAt(keys)]),
  );
  for (const [name, factor] of Object.entries(times)) values[name] *= factor;
  return values;
}

/** @param {Lesson} lesson @param {Step} step @param {AbortSignal} signal @returns {Promise<Guess>} */
function askQuestion(lesson, step, signal) {
  const isTyped = step.choices.length === 0;
  byId("question").replaceChildren(...typeset(lesson, step.question));
  [byId("typed").hidden, byId("choices").hidden, byId("guess").value] = [!isTyped, isTyped, ""];
  for (const control of byId("typed").children) control.disabled = false;
  return new Promise((resolve) => {
    const buttons = step.choices.map(({ text }, at) =>
      html(
        "button",
        { type: "button", onclick: () => resolve(at) },
        html("span", {}, ...typeset(lesson, text)),
      ),
    );
    byId("choices").replaceChildren(...buttons);
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const isNumber = !Number.isNaN(parseGuess(byId("guess").value));
      setText(byId("guess-problem"), isNumber ? "" : t("Type a number, such as 0.5 or 1/3."));
      if (isNumber) resolve(byId("guess").value);
    };
    byId("predict").addEventListener("submit", submit, { signal });
  });
}

/** Close the question, and set the task. @param {Lesson} lesson @param {Step} step @param {Guess | null} guess */
function showTask(lesson, step, guess) {
  for (const control of byId("predict").querySelectorAll("button, input")) control.disabled = true;
  if (typeof guess === "string") byId("guess").value = guess;
  else byId("typed").hidden = true;
  if (typeof guess === "number") byId("choices").children[guess]?.classList.add("chosen");
  byId("task").replaceChildren(...typeset(lesson, step.task ?? ""));
  [byId("cover").hidden, byId("try").hidden] = [true, !step.task];
}

/** @param {Lesson} lesson @param {Step} step @param {boolean | null} isRight @param {Record<string, any>} values */
function showReason(lesson, step, isRight, values) {
  const right = step.choices[rightChoice(step, values.answer)];
  const truth = right ? typeset(lesson, right.text) : [spelled(values.answer)];
  const [before, after] = t("Not quite. The answer: {answer}").split("{answer}");
  byId("why").className = `stack ${isRight ? "right" : "wrong"}`;
  byId("verdict").replaceChildren(
    ...(isRight ? [t("You predicted it.")] : [before, ...truth, after]),
  );
  byId("reason").replaceChildren(...typeset(lesson, step.reason ?? "", values));
}

/** @param {Lesson} lesson @param {number} at @param {AbortSignal} signal the learner has left
 * @param {() => void} onDone @param {() => void} askAgain */
export async function runStep(lesson, at, signal, onDone, askAgain) {
  const step = lesson.steps[at];
  for (const id of ["verdict", "reason", "guess-problem"]) setText(byId(id), "");
  for (const id of ["try", "show-me", "next", "lesson-note"]) byId(id).hidden = true;
  byId("why").className = "stack";
  byId("step-changed").hidden = !hasChanged(lesson, at);
  byId("cover").hidden = !step.covered;
  byId("lesson").classList.toggle("pageless", step.page === null);
  const wasDone = resultsOf(lesson)[at] !== null;
  const wasPredicted = wasDone || guessesOf(lesson)[at] !== null;
  const asked = askQuestion(lesson, step, signal).then((guess) => {
    recordGuess(lesson, at, guess);
    showTask(lesson, step, guessesOf(lesson)[at]);
    byId(step.task ? "try" : "lesson-title").focus({ preventScroll: true });
  });
  if (wasPredicted) showTask(lesson, step, guessesOf(lesson)[at]);

  const dataset = step.page === null && !step.check ? null : await datasetOf(lesson);
  if (signal.aborted) return;
  byId("lesson-note").hidden = dataset !== lesson.data?.substitute;
  byId("lesson-note").replaceChildren(...typeset(lesson, lesson.data?.note ?? ""));
  const { id: data, ...options } = dataset ?? { id: "" };
  const state = { ...step.state, ...(data && { data, ...options }) };
  const tried = Promise.withResolvers();
  const stage =
    step.page === null ? null : new Stage(step, state, signal, () => tried.resolve(null));

  if (!wasPredicted) await asked;
  if (signal.aborted) return;
  byId("show-me").hidden = false;
  byId("show-me").addEventListener("click", () => stage?.setGoal(), { signal });
  if (step.task) reveal(byId("try"));
  stage?.point();

  /** @type {Promise<any> | Record<string, any>} */
  const answered = step.check
    ? askEngine(step.check, dataset).catch(onlyRefusal)
    : step.answer === null
      ? {}
      : { answer: step.answer };
  const [values] = await Promise.all([answered, wasDone || !step.task || tried.promise]);
  if (signal.aborted) return;
  const hadFocus = byId(step.task ? "try" : "lesson-title").contains(document.activeElement);
  [byId("show-me").hidden, byId("next").hidden] = [!wasDone, false];
  if (values instanceof Error) return setText(byId("reason"), values.message);
  const guess = guessesOf(lesson)[at];
  const isRight = isRightGuess(step, guess, values.answer);
  // The engine's answer can change under the same edition, as when the lesson's data does.
  if (wasDone && guess !== null && isRight !== resultsOf(lesson)[at]) {
    setAside(lesson, at);
    return askAgain();
  }
  recordResult(lesson, at, isRight);
  showReason(lesson, step, resultsOf(lesson)[at], values);
  if (hadFocus) byId("next").focus({ preventScroll: true });
  for (const id of ["next", "why"]) reveal(byId(id));
  onDone();
}
