// The S-curve figure's state, and what the engine is asked about it.

import { integer, list, number, oneOf, tuple } from "../../../shared/state/schema.js";
import { COMPARED_LOSSES } from "../../../shared/ui/losses.js";

export const MAX_HOURS = 11;
export const MAX_PARAMETER = 1000;
/** The chance of passing that the labels are drawn from. */
export const TRUTH = { weight: 0.7, bias: -3.85 };
const LAYERS = ["line", "curve", "stems", "threshold", "truth", "play"];
// The built-in data `study`.
const STUDENTS = [0, 0, 0, 1, 0, 1, 0, 1, 1, 1].map((label, index) => [index + 1, label]);
const parameter = number(-MAX_PARAMETER, MAX_PARAMETER);

/** @satisfies {import("../../../shared/state/store.js").Table} */
export const table = {
  // [hours, 1 for a pass]
  students: [STUDENTS, list(tuple(number(0, MAX_HOURS), integer(0, 1)), 1, 30)],
  curveWeight: [1.5, parameter],
  curveBias: [-5.25, parameter],
  // What is shown beside the points, and which losses are stacked.
  layers: [["curve", "stems", "play"], list(oneOf(...LAYERS), 0, LAYERS.length)],
  stacks: [COMPARED_LOSSES, list(oneOf(...COMPARED_LOSSES), 0, COMPARED_LOSSES.length)],
  threshold: [0.5, number(0.01, 0.99)],
  // The loss that Play descends.
  learner: ["cross_entropy", oneOf(...COMPARED_LOSSES)],
  // How often the labels have been drawn again, which is the last draw's seed.
  draws: [0, integer(0, 1e9)],
};

/** @typedef {import("../../../shared/state/store.js").StateOf<typeof table>} State */
/** @typedef {import("../../../shared/state/store.js").StoreOf<typeof table>} Store */
/** @typedef {import("../../../shared/net/api.js").ReplyOf<"loss/curve">} Measured */

/** @param {State} state */
export const curveOf = (state) => ({ weight: state.curveWeight, bias: state.curveBias });

/** @param {State} state */
export const requestOf = (state) => ({
  data: { inputs: state.students.map(([x]) => x), labels: state.students.map(([, y]) => y) },
  ...curveOf(state),
  threshold: state.threshold,
});
