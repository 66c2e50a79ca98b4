// A question with one set of numbers. Its answer has come from the engine, with the page.

import { readJson } from "../../shared/net/api.js";
import { all, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { areNumbers, isRightGuess, joinGuesses, splitGuess } from "../lessons/judging.js";

/** @import { Guess } from "../lessons/progress.js" */

export class Round {
  /** @param {HTMLElement} form @param {(guess: Guess) => void} onGuess */
  constructor(form, onGuess) {
    this.form = form;
    /** @type {import("../lessons/judging.js").Marking} */
    this.marking = readJson(String(form.dataset.marking));
    this.options = all(".options button", form);
    this.inputs = /** @type {HTMLInputElement[]} */ (all("input", form));
    // A guess cannot be taken back, and a double click may have begun on another button.
    for (const [at, option] of this.options.entries())
      option.addEventListener("click", (/** @type {MouseEvent} */ { detail }) => {
        if (detail < 2) onGuess(at);
      });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = this.inputs.map(({ value }) => value);
      const problem = areNumbers(typed) ? "" : t("Type a number, such as 0.5 or 1/3.");
      setText(all(".problem", form)[0], problem);
      if (!problem) onGuess(joinGuesses(typed));
    });
  }

  /** @param {Guess | null} guess */
  isRight = (guess) => isRightGuess(this.marking, guess);

  /** @param {Guess | null} guess null if it was not kept */
  close(guess) {
    all("fieldset", this.form)[0].setAttribute("disabled", "");
    for (const [at, option] of this.options.entries())
      option.classList.toggle("chosen", at === guess);
    const typed = typeof guess === "string" ? splitGuess(guess) : [];
    for (const [at, input] of this.inputs.entries()) input.value = typed[at] ?? "";
  }

  /** @param {Guess | null} guess @param {boolean} isRight @returns {HTMLElement} the reason */
  explain(guess, isRight) {
    this.form.classList.add(isRight ? "right" : "wrong");
    this.options[this.marking.right ?? -1]?.classList.add("answer");
    for (const reply of all(".reply", this.form))
      reply.hidden = Number(reply.dataset.choice) !== guess;
    const [why] = all(".why", this.form);
    why.hidden = false;
    return why;
  }
}
