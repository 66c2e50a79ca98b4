// The lessons, as logitlab_app/lessons hands them to the page. docs/lessons.md explains each key.

import { byId } from "../../shared/ui/dom.js";

/** @typedef {import("../../shared/state/store.js").State} State */
/** @typedef {{text: string, right: boolean, above: number | null, below: number | null, equals: string | null}} Choice */
/** @typedef {{path: string, body: object, read: Record<string, string>, times: Record<string, number>}} Check */
/**
 * @typedef {{page: string | null, example: string, state: State, hide: string[], covered: boolean,
 *   control: string, question: string, choices: Choice[], answer: number | null, tolerance: number,
 *   task: string | null, goal: State | null, check: Check | null, reason: string | null,
 *   edition: string}} Step
 */
/** @typedef {{id: string, size?: number}} Dataset */
/** @typedef {{wanted: Dataset, substitute: Dataset, note: string}} Data */
/** @typedef {string | [tag: string, attributes: object, ...children: any[]]} Part */
/**
 * @typedef {{id: string, title: string, about: string, data: Data | null, steps: Step[],
 *   typeset: Record<string, Part[]>, own: boolean}} Lesson
 */

/** @type {Lesson[]} */
export const course = JSON.parse(byId("course").textContent);
