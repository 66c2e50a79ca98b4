// The lessons, as logitlab_app/lessons hands them to the page. docs/lessons.md explains each key.

import { byId } from "../shared/ui/dom.js";

/** @typedef {import("../shared/state/store.js").State} State */
/** @typedef {{text: string, above: number | null, below: number | null, equals: string | null}} Choice */
/** @typedef {{path: string, body: object, read: Record<string, string>, times: Record<string, number>}} Check */
/**
 * @typedef {{page: string, example: string, state: State, hide: string[], covered: boolean,
 *   control: string, question: string, choices: Choice[], tolerance: number, task: string,
 *   goal: State, check: Check, reason: string}} Step
 */
/** @typedef {{id: string, size?: number}} Dataset */
/** @typedef {{wanted: Dataset, substitute: Dataset, note: string}} Data */
/** @typedef {{id: string, title: string, data: Data | null, steps: Step[]}} Lesson */

/** @type {Lesson[]} */
export const course = JSON.parse(byId("course").textContent);
