// What the server tells every page about itself, from pages/rendering.py.

import { byId } from "../ui/dom.js";

/** @typedef {{name: string, title: string, isCompared: boolean, isMistakeDriven: boolean}} Loss */
/**
 * @typedef {object} Optimizer
 * @property {string} name
 * @property {string} title
 * @property {boolean} hasRate without one, it uses all rows and finds its own step
 * @property {boolean} isAdaptive it divides by the gradient's size, so a small one does not hold it back
 * @property {string[]} suits the losses that it can minimise
 */

/** @type {{losses: Loss[], optimizers: Optimizer[], limits: {uploadBytes: number, bodyBytes: number}}} */
export const SETTINGS = JSON.parse(byId("settings").textContent);
