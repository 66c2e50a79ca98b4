// The lessons' outlines, from logitlab_app/lessons/course.py. A lesson's own page has only its own.

import { byId } from "../../shared/ui/dom.js";

/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {string} path
 * @property {string} title
 * @property {{edition: string, question: string, choices: string[]}[]} steps those that ask a question
 * @property {string[]} earlier the editions in the order by which earlier versions numbered them
 * @property {Record<string, string>} markup HTML for each of those texts that has a formula
 */

/** @type {Lesson[]} */
export const course = JSON.parse(byId("course").textContent);
