// The state of a race, which all its figures share.

import { MAX_DRAWN_CLASSES } from "../../../shared/chart/classes.js";
import { DATA_TABLE, isDrawable, MAX_POINTS } from "../../../shared/state/dataset.js";
import {
  integer,
  list,
  number,
  oneOf,
  optional,
  record,
  tuple,
  where,
} from "../../../shared/state/schema.js";
import { SETTINGS } from "../../../shared/state/settings.js";
import { COMPARED_LOSSES, LOSSES } from "../../../shared/ui/losses.js";
import * as typed from "../formula-field.js";

/** @import { State, Table } from "../../../shared/state/store.js" */

/** Stands for the bias where a parameter is named by a weight's index. */
export const BIAS = -1;

const [BASELINE] = COMPARED_LOSSES;
const CHALLENGERS = LOSSES.filter((loss) => !COMPARED_LOSSES.includes(loss));

/** The losses that run for each value of the `losses` key. @type {Record<string, string[]>} */
export const RACES = {
  both: COMPARED_LOSSES,
  // Links name this race, so it does not grow with the losses.
  all: [...COMPARED_LOSSES, "perceptron"],
  ...Object.fromEntries(CHALLENGERS.map((loss) => [`${BASELINE},${loss}`, [BASELINE, loss]])),
  ...Object.fromEntries(LOSSES.map((loss) => [loss, [loss]])),
};

export const weight = number(-1e100, 1e100);
export const learningRate = number(1e-9, 1e9);
const step = integer(0, 1e12);
const feature = integer(0, 999);
const row = list(weight, 1, 1000);
const oneNeuron = record({ weights: row, bias: weight });
const manyNeurons = where(
  record({ weights: list(row, 3, 1000), bias: row }),
  ({ weights, bias }) => weights.length === bias.length,
);
const layer = (/** @type {{bias?: unknown} | null} */ value) =>
  Array.isArray(value?.bias) ? manyNeurons(value) : oneNeuron(value);
const CLASS_TOOLS = Array.from({ length: MAX_DRAWN_CLASSES }, (_, index) => `class-${index}`);

const OPTIMIZERS = Object.fromEntries(SETTINGS.optimizers.map((one) => [one.name, one]));
/** @param {State} state */
export const optimizerOf = (state) => OPTIMIZERS[state.optimizer];

/** @satisfies {Table} */
const RUN = {
  ...DATA_TABLE,
  losses: ["both", oneOf(...Object.keys(RACES))],
  ...typed.table,
  optimizer: ["sgd", oneOf(...Object.keys(OPTIMIZERS))],
  momentum: [0.9, number(0, 0.999)],
  l1: [0, number(0, 1e6)],
  // Until they are chosen, rate, batch, epochs and start follow the data: see `settingsOf`.
  rate: [null, optional(learningRate)],
  rateChanges: [[], list(tuple(step, learningRate), 0, 5000)],
  batch: [null, optional(oneOf(0, 1, 10, 32, 256))],
  epochs: [null, optional(integer(1, 1e6))],
  start: ["", oneOf("", "wrong", "zero", "random")],
  ownStart: [null, optional(layer)],
  // Only for more than two classes.
  smoothing: [0, number(0, 0.99)],
};
/** The other keys change only what is shown of the run. */
export const RUN_KEYS = Object.keys(RUN);

/** @satisfies {Table} */
export const table = {
  ...RUN,
  step: [0, step],
  speed: [60, oneOf(4, 15, 60)],
  focus: ["cross_entropy", oneOf(...LOSSES)],
  tool: ["yes", oneOf("yes", "no", ...CLASS_TOOLS, "relabel", "delete")],
  // The class whose neuron is on show, if each has one.
  neuron: [0, integer(0, 999)],
  probe: [0, integer(0, MAX_POINTS)],
  // A row of a large table that is chosen in the step's working, but is not among the drawn points.
  row: [null, optional(integer(0, 1e6))],
  across: [0, feature],
  up: [1, feature],
};

// Drawn and generated points stage a race to watch: slow, from a bad start, and on all rows at
// once so that the path is smooth. The engine's own rate would end it within a few frames.
const IN_PLANE = { rate: 0.1, batch: 0, epochs: 600, start: "wrong" };
// A table should get a good fit, so its rate and length are left to the engine.
const ON_TABLE = { rate: null, batch: 32, epochs: null, start: "zero" };

/**
 * The chosen settings, or else those that suit the data. Null leaves one to the engine.
 * @param {State} state
 * @returns {{rate: number | null, batch: number, epochs: number | null, start: string}}
 */
export function settingsOf(state) {
  const usual = isDrawable(state) ? IN_PLANE : ON_TABLE;
  return {
    rate: state.rate ?? (state.optimizer === "sgd" ? usual.rate : null),
    // A batch's noise would jolt weights off the 0 that an L1 penalty gives them.
    batch: state.batch ?? (state.l1 ? 0 : usual.batch),
    epochs: state.epochs ?? usual.epochs,
    start: state.start || usual.start,
  };
}
