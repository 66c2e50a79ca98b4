// A student's results as a file. operations/results_file.py reads it.

import { byId, saveFile, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { toJson } from "../../shared/ui/numbers.js";
import { course } from "./course.js";
import { answersOf, browserMark, isBegun } from "./progress.js";

/** @param {string} name */
const resultsFile = (name) => ({
  format: "logitlab-results",
  version: 1,
  name,
  browser: browserMark(),
  saved: new Date().toISOString(),
  language: document.documentElement.lang,
  lessons: course
    .filter(isBegun)
    .map((lesson) => ({ id: lesson.id, title: lesson.title, steps: answersOf(lesson) })),
});

export function offerHandingIn() {
  byId("hand-in").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const name = byId("student-name").value.trim();
    let problem = name ? "" : t("Type your name first.");
    if (!course.some(isBegun))
      problem = t("There is nothing to save yet. Answer a question first.");
    setText(byId("hand-in-problem"), problem);
    if (problem) return;
    const content = new Blob([toJson(resultsFile(name))], { type: "application/json" });
    saveFile(`results-${name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.json`, content);
  });
}
