// A class's results, one lesson at a time.

import { byId, html, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { course } from "./course.js";

/**
 * @typedef {{lesson: string, title: string, label: string, question: string, answered: number,
 *   right: number, wrong: number, wrong_answers: {answer: string, count: number}[]}} Question
 */
/** @typedef {{question: number, answer: string | null, right: boolean | null}} Prediction */
/**
 * @typedef {{name: string, files: string[], notes: {msg: string}[], answered: number,
 *   right: number, predictions: Prediction[]}} Student
 */
/** @typedef {{students: Student[], questions: Question[], left_out: {file: string, msg: string}[]}} Results */

const WRONG_ANSWERS = 3;

/** @param {string} text */
const hint = (text) => html("div", { class: "hint" }, text);

/** A formula is typeset if the chosen lesson still has that text. @param {string} text */
function worded(text) {
  const lesson = course.find(({ id }) => id === byId("class-lesson").value);
  const element = html("span", {}, text);
  // The text is a student's, but the markup is the server's own.
  if (lesson && Object.hasOwn(lesson.markup, text)) element.innerHTML = lesson.markup[text];
  return element;
}

/** @param {Question} question */
function questionRow({ label, question, answered, right, wrong, wrong_answers }) {
  const commonest = wrong_answers
    .slice(0, WRONG_ANSWERS)
    .map(({ answer, count }) => html("div", {}, html("b", {}, `${count} × `), worded(answer)));
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, hint(label), worded(question)),
    ...[answered, right, wrong].map((count) => html("td", {}, String(count))),
    html("td", { class: "words" }, ...commonest),
  );
}

/** @param {Prediction | undefined} prediction */
function predictionCell(prediction) {
  if (!prediction) return html("td");
  const { answer, right } = prediction;
  const said = answer === null ? hint(t("Prediction not kept")) : worded(answer);
  if (right === null) return html("td", { class: "words" }, said, hint(t("Step not finished")));
  const label = right ? t("Predicted right") : t("Predicted wrong");
  const mark = html("b", { role: "img", "aria-label": label }, right ? "✓ " : "✗ ");
  return html("td", { class: `words ${right ? "right" : "wrong"}` }, mark, said);
}

/** @param {Student} student @param {number[]} places */
function studentRow({ name, files, notes, answered, right, predictions }, places) {
  const remarks = notes.length ? [...notes.map(({ msg }) => msg), files.join(", ")] : [];
  const byPlace = new Map(predictions.map((first) => [first.question, first]));
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, html("bdi", {}, name), ...remarks.map(hint)),
    html("td", {}, `${right} / ${answered}`),
    ...places.map((place) => predictionCell(byPlace.get(place))),
  );
}

/** @param {Results} results */
function showLesson({ students, questions }) {
  const { value } = byId("class-lesson");
  const places = [...questions.keys()].filter((place) => questions[place].lesson === value);
  const headings = [
    html("th", { scope: "col" }, t("Student")),
    html("th", { scope: "col" }, t("Right, in all lessons")),
    ...places.map((place) => html("th", { scope: "col", class: "words" }, questions[place].label)),
  ];
  byId("class-questions").replaceChildren(...places.map((place) => questionRow(questions[place])));
  byId("class-headings").replaceChildren(...headings);
  byId("class-students").replaceChildren(...students.map((one) => studentRow(one, places)));
}

/** @param {Results} results */
export function showClass(results) {
  const { students, questions, left_out } = results;
  const isEmpty = students.length + left_out.length === 0;
  const counts = { students: students.length, files: left_out.length };
  setText(
    byId("class-count"),
    isEmpty ? "" : t("Students: {students}. Files left out: {files}.", counts),
  );
  byId("class-left-out").replaceChildren(
    ...left_out.map(({ file, msg }) => html("li", {}, html("bdi", {}, file), `: ${msg}`)),
  );
  [byId("class-clear").hidden, byId("class-tables").hidden] = [isEmpty, !students.length];
  const select = byId("class-lesson");
  const chosen = select.value;
  const titles = new Map(questions.map(({ lesson, title }) => [lesson, title]));
  setOptions(select, [...titles]);
  if (titles.has(chosen)) select.value = chosen;
  select.onchange = () => showLesson(results);
  showLesson(results);
}
