// A lesson. Its text is in the page already; this brings its figures and questions to life.

import { pause, settled } from "../../shared/state/activity.js";
import { integer } from "../../shared/state/schema.js";
import { all, byId, setText } from "../../shared/ui/dom.js";
import { startPage } from "../../shared/ui/page.js";
import { keepRevealed } from "../../shared/ui/reveal.js";
import { bringAllIntoSight } from "../../shared/ui/sight.js";
import { course } from "../lessons/course.js";
import { isBegun, recordReading, scoreOf } from "../lessons/progress.js";
import { startQuestion } from "./question.js";
import { stageIn } from "./stage.js";

const [lesson] = course;
/** @type {Element[]} */
const steps = all(".step");
const questions = all(".question");

// Where to open, counted from 1.
const store = startPage({ step: [0, integer(0, 99)], question: [0, integer(0, 99)] }, []);
store.watch(["step", "question"], ({ step, question }) => {
  const wanted = questions[question - 1] ?? steps[step - 1];
  if (wanted) keepRevealed(() => wanted);
});

const showScore = () => setText(byId("score"), isBegun(lesson) ? scoreOf(lesson) : "");
showScore();
for (const step of steps) {
  const [box] = all(".stage", step);
  const [question] = all(".question", step);
  const stage = box ? stageIn(box) : null;
  if (question) startQuestion(question, lesson, questions.indexOf(question), stage, showScore);
}

// The list of lessons goes on from the step that was last in the middle of the screen.
const reading = new IntersectionObserver(
  (entries) => {
    const step = entries.findLast(({ isIntersecting }) => isIntersecting)?.target;
    if (step) recordReading(lesson, steps.indexOf(step) + 1);
  },
  { rootMargin: "-45% 0px" },
);
for (const step of steps) reading.observe(step);

/** A figure waits until it is seen, so those further down must be drawn first. */
async function printAll() {
  bringAllIntoSight();
  // Charts catch up with their figures a moment later.
  await pause(300);
  await settled();
  print();
}
byId("print").addEventListener("click", printAll);
addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  printAll();
});
