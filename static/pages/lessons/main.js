import { integer, oneOf } from "../../shared/state/schema.js";
import { byId, html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { startPage } from "../../shared/ui/page.js";
import { reveal } from "../../shared/ui/reveal.js";
import { acceptClassFiles } from "./class-files.js";
import { course } from "./course.js";
import { offerHandingIn } from "./handing-in.js";
import { firstOpenStep, forgetProgress, isBegun, resultsOf } from "./progress.js";
import { runStep } from "./step.js";
import { typeset } from "./typesetting.js";

/** @typedef {import("./course.js").Lesson} Lesson */

const store = startPage(
  {
    lesson: ["", oneOf("", ...course.map(({ id }) => id))],
    // Counted from 1; 0 is the first that is not done.
    step: [0, integer(0, 99)],
  },
  [],
);

function showContents() {
  for (const lesson of course) {
    const card = byId("contents").querySelector(`[data-lesson="${lesson.id}"]`);
    const results = resultsOf(lesson).filter((result) => result !== null);
    const counts = { done: results.length, all: lesson.steps.length };
    const right = results.filter(Boolean).length;
    card.querySelector("h2").replaceChildren(...typeset(lesson, lesson.title));
    card.querySelector("h2 + span").replaceChildren(...typeset(lesson, lesson.about));
    card.classList.toggle("done", counts.done === counts.all);
    setText(
      card.querySelector(".progress"),
      counts.done === counts.all
        ? t("Done. You got {right} of {all} predictions right.", { ...counts, right })
        : t("{done} of {all} steps", counts),
    );
  }
  byId("forget").hidden = !course.some(isBegun);
}

/** @param {Lesson} lesson @param {number} at */
function listSteps(lesson, at) {
  const buttons = resultsOf(lesson).map((result, index) => {
    const number = index + 1;
    const attributes = {
      class: result !== null && "done",
      "aria-current": index === at && "step",
      "aria-label":
        result === null ? t("Step {number}", { number }) : t("Step {number}, done", { number }),
      onclick: () => store.set({ step: number }),
    };
    return html("button", attributes, String(number));
  });
  byId("step-list").replaceChildren(...buttons);
}

/** A lecturer's own lessons are numbered and followed apart from the built-in ones.
 * @param {Lesson} lesson */
const groupOf = (lesson) => course.filter(({ own }) => own === lesson.own);

/** @param {Lesson} lesson @param {number} at @returns {[string, import("../../shared/state/store.js").State]} */
function wayOn(lesson, at) {
  if (at + 1 < lesson.steps.length) return [t("Next step"), { step: at + 2 }];
  const group = groupOf(lesson);
  const next = group[group.indexOf(lesson) + 1];
  return [next ? t("Next lesson") : t("Finish"), { lesson: next?.id ?? "", step: 0 }];
}

// Each press here puts another button under the pointer, and a prediction cannot be taken back.
byId("guide").addEventListener(
  "click",
  (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

let leaving = new AbortController();
/** @param {import("../../shared/state/store.js").State} state */
function show({ lesson: id, step }) {
  leaving.abort();
  leaving = new AbortController();
  const lesson = course.find((other) => other.id === id);
  byId("lesson").hidden = !lesson;
  if (!lesson) return showContents();
  if (step === 0) return store.set({ step: firstOpenStep(lesson) + 1 });
  const at = Math.min(step, lesson.steps.length) - 1;
  const [label, onward] = wayOn(lesson, at);
  byId("lesson-title").replaceChildren(
    `${groupOf(lesson).indexOf(lesson) + 1}. `,
    ...typeset(lesson, lesson.title),
  );
  setText(byId("next"), label);
  byId("next").addEventListener("click", () => store.set(onward), { signal: leaving.signal });
  // Embedded, the page must not take the focus from the site around it.
  if (document.hasFocus()) byId("lesson-title").focus({ preventScroll: true });
  reveal(byId("step-list"));
  listSteps(lesson, at);
  const askAgain = () => show({ lesson: id, step });
  runStep(lesson, at, leaving.signal, () => listSteps(lesson, at), askAgain);
}
store.watch(["lesson", "step"], show);
offerHandingIn();
acceptClassFiles(() => store.set({ lesson: "", step: 0 }));
byId("forget").addEventListener("click", () => {
  if (confirm(t("Forget your progress in all lessons?"))) forgetProgress();
  showContents();
});
