// A question: answer it, perhaps try it on the stage, get the reason, and then practise.

import { all } from "../../shared/ui/dom.js";
import { reveal } from "../../shared/ui/reveal.js";
import {
  guessesOf,
  hasChanged,
  recordGuess,
  recordResult,
  resultsOf,
  setAside,
} from "../lessons/progress.js";
import { Round } from "./round.js";

/** @param {HTMLElement} element */
function turnTo(element) {
  element.focus({ preventScroll: true });
  reveal(element);
}

/** Each press asks it with the next numbers. These answers are not handed in. @param {HTMLElement} card */
function offerPractice(card) {
  const [another] = all(".another", card);
  const templates = /** @type {HTMLTemplateElement[]} */ (all("template", card));
  if (!another) return;
  let next = Math.floor(Math.random() * templates.length);
  another.hidden = false;
  another.addEventListener("click", () => {
    const { content } = templates[next++ % templates.length];
    const form = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
    all(".round", card)[1]?.remove();
    another.before(form);
    const round = new Round(form, (guess) => {
      round.close(guess);
      turnTo(round.explain(guess, round.isRight(guess)));
    });
    reveal(form);
    (round.inputs[0] ?? round.options[0]).focus({ preventScroll: true });
  });
}

/**
 * @param {HTMLElement} card @param {import("../lessons/course.js").Lesson} lesson @param {number} at
 * @param {Promise<import("./stage.js").Stage> | null} stage @param {() => void} onDone
 */
export function startQuestion(card, lesson, at, stage, onDone) {
  const [task] = all(".task", card);
  const round = new Round(all(".round", card)[0], (guess) => {
    recordGuess(lesson, at, guess);
    goOn(true);
  });
  const [guess, result] = [guessesOf(lesson)[at], resultsOf(lesson)[at]];
  // The engine's answer can change under the same edition, as when the lesson's data does.
  if (result !== null && guess !== null && round.isRight(guess) !== result) setAside(lesson, at);
  all(".changed", card)[0].hidden = !hasChanged(lesson, at);
  if (guessesOf(lesson)[at] !== null || resultsOf(lesson)[at] !== null) goOn(false);

  /** @param {boolean} isFresh whether it was answered just now */
  async function goOn(isFresh) {
    // The first guess stands, even if it was made in another tab.
    const first = guessesOf(lesson)[at];
    round.close(first);
    stage?.then((shown) => shown.uncover());
    if (task && stage && resultsOf(lesson)[at] === null) await doTask(await stage, isFresh);
    recordResult(lesson, at, round.isRight(first));
    const why = round.explain(first, resultsOf(lesson)[at] ?? round.isRight(first));
    // A reader whose hand is on the figure is left to it.
    if (isFresh && (!task || card.contains(document.activeElement))) turnTo(why);
    all("button", task ?? why)[0]?.remove();
    offerPractice(card);
    onDone();
  }

  /** @param {import("./stage.js").Stage} shown @param {boolean} isFresh */
  function doTask(shown, isFresh) {
    task.hidden = false;
    all("button", task)[0].addEventListener("click", () => shown.setGoal());
    if (isFresh) turnTo(task);
    return new Promise((resolve) => shown.begin(() => resolve(null)));
  }
}
