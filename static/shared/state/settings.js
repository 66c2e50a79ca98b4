// What the server tells every page about itself, in templates/base.html.

import { byId } from "../ui/dom.js";

/** @typedef {{name: string, title: string, isCompared: boolean, suitsNewton: boolean, isMistakeDriven: boolean}} Loss */

/** @type {{losses: Loss[], limits: {uploadBytes: number, bodyBytes: number}}} */
export const SETTINGS = JSON.parse(byId("settings").textContent);
