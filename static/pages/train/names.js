// What the page calls a weight, which must not be mistaken for its input.

import { isDrawable } from "../../shared/state/dataset.js";

/** w1, w2, … on the plane, and w(column) for a table. @param {import("../../figures/parts/race/race.js").Race} race @returns {string[]} */
export const weightNames = ({ state, sample }) =>
  sample.features.map((/** @type {string} */ name, /** @type {number} */ index) =>
    isDrawable(state) ? `w${index + 1}` : `w(${name})`,
  );
