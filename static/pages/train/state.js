// The Train page's state, and its named examples.

import { MOST_DRAWN_CLASSES } from "../../shared/chart/classes.js";
import { DATA_TABLE, isDrawable, MOST_POINTS } from "../../shared/state/dataset.js";
import {
  integer,
  list,
  number,
  oneOf,
  optional,
  record,
  tuple,
  where,
} from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSSES } from "../../shared/ui/losses.js";

/** Stands for the bias where a parameter is named by a weight's index. */
export const BIAS = -1;

/** The losses that run for each value of the `losses` key. @type {Record<string, string[]>} */
export const RACES = {
  both: COMPARED_LOSSES,
  ...(LOSSES.length > COMPARED_LOSSES.length && { all: LOSSES }),
  ...Object.fromEntries(LOSSES.map((loss) => [loss, [loss]])),
};

export const weight = number(-1e100, 1e100);
export const learningRate = number(1e-9, 1e9);
const step = integer(0, 1e12);
const feature = integer(0, 999);
const parameter = integer(BIAS, 999);
const row = list(weight, 1, 1000);
const oneNeuron = record({ weights: row, bias: weight });
const manyNeurons = where(
  record({ weights: list(row, 3, 1000), bias: row }),
  ({ weights, bias }) => weights.length === bias.length,
);
const layer = (/** @type {any} */ value) =>
  Array.isArray(value?.bias) ? manyNeurons(value) : oneNeuron(value);
const CLASS_TOOLS = Array.from({ length: MOST_DRAWN_CLASSES }, (_, index) => `class-${index}`);

/** @type {import("../../shared/state/store.js").Table} */
export const TABLE = {
  ...DATA_TABLE,
  losses: ["both", oneOf(...Object.keys(RACES))],
  optimizer: ["sgd", oneOf("sgd", "momentum", "adam", "newton")],
  // Until they are chosen, rate, batch, epochs and start follow the data: see `settingsOf`.
  rate: [null, optional(learningRate)],
  rateChanges: [[], list(tuple(step, learningRate), 0, 5000)],
  batch: [null, optional(oneOf(0, 1, 10, 32, 256))],
  epochs: [null, optional(integer(1, 1e6))],
  start: ["", oneOf("", "wrong", "zero", "random")],
  ownStart: [null, optional(layer)],
  // Only for more than two classes.
  smoothing: [0, number(0, 0.99)],
  step: [0, step],
  speed: [60, oneOf(4, 15, 60)],
  focus: ["cross_entropy", oneOf(...LOSSES)],
  tool: ["yes", oneOf("yes", "no", ...CLASS_TOOLS, "relabel", "delete")],
  // The class whose neuron is on show, if each has one.
  neuron: [0, integer(0, 999)],
  probe: [0, integer(0, MOST_POINTS)],
  // A row of a large table that is chosen in the step's working, but is not among the drawn points.
  row: [null, optional(integer(0, 1e6))],
  across: [0, feature],
  up: [1, feature],
  // Until it is chosen, the surface is that of the neuron on show.
  surface: ["", oneOf("", ...LOSSES)],
  code: ["numpy", oneOf("numpy", "torch", "request", "curl")],
  surfaceX: [0, parameter],
  surfaceY: [1, parameter],
  detail: ["", oneOf("", "step", "code")],
};

export const UNCHOSEN = { rate: null, batch: null, epochs: null, start: "" };
// Drawn and generated points stage a race to watch: slow, from a bad start, and on all rows at
// once so that the path is smooth. The engine's own rate would end it within a few frames.
const IN_PLANE = { rate: 0.1, batch: 0, epochs: 600, start: "wrong" };
// A table should get a good fit, so its rate and length are left to the engine.
const ON_TABLE = { rate: null, batch: 32, epochs: null, start: "zero" };
const VERSION_1 = { rate: 0.1, batch: 0, epochs: 600, start: "wrong" };

/**
 * The chosen settings, or else those that suit the data. Null leaves one to the engine.
 * @param {import("../../shared/state/store.js").State} state
 * @returns {{rate: number | null, batch: number, epochs: number | null, start: string}}
 */
export function settingsOf(state) {
  const usual = isDrawable(state) ? IN_PLANE : ON_TABLE;
  return {
    rate: state.rate ?? (state.optimizer === "sgd" ? usual.rate : null),
    batch: state.batch ?? usual.batch,
    epochs: state.epochs ?? usual.epochs,
    start: state.start || usual.start,
  };
}

/** Version 1 had the same defaults for all data, and MSE's surface. @type {import("../../shared/state/store.js").Migration} */
export function fromVersion1(state) {
  const now = settingsOf(state);
  const changed = Object.entries(VERSION_1).filter(([key, old]) => now[key] !== old);
  return { ...Object.fromEntries(changed), surface: "mse" };
}

/** Keys that change the view and not the run. */
export const VIEW_KEYS = [
  "step",
  "speed",
  "focus",
  "code",
  "tool",
  "neuron",
  "probe",
  "row",
  "across",
  "up",
  "surface",
  "surfaceX",
  "surfaceY",
  "detail",
];

const pulsar = { data: "pulsar", across: 2, up: 5, surfaceX: 2, surfaceY: BIAS };
const crossEntropyAlone = { losses: "cross_entropy", surface: "cross_entropy" };

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "race", name: t("The race"), state: {} },
  {
    id: "stuck",
    name: t("Stuck neuron"),
    state: { points: [[0, 0, 1]], ownStart: { weights: [2], bias: 2 }, rate: 0.15, epochs: 300 },
  },
  {
    id: "one-step",
    name: t("One step by hand"),
    state: {
      points: [
        [1, 0, 1, 2],
        [0, 0, -1, 0.5],
      ],
      ownStart: { weights: [0.5, -1], bias: 0 },
      detail: "step",
    },
  },
  { id: "xor", name: t("XOR, impossible"), state: { data: "xor", start: "random" } },
  {
    id: "xor-solved",
    name: t("XOR, solved"),
    state: { data: "xor", start: "random", terms: ["12"], surfaceY: 2 },
  },
  {
    id: "circle",
    name: t("Circle, solved"),
    state: { data: "circle", start: "random", terms: ["11", "22"], surfaceX: 2, surfaceY: BIAS },
  },
  { id: "outliers", name: t("Outliers"), state: { data: "outliers", start: "zero", rate: 0.5 } },
  {
    id: "runaway",
    name: t("Rate too high"),
    state: { data: "overlap", start: "zero", rate: 30, speed: 15, ...crossEntropyAlone },
  },
  {
    id: "draw",
    name: t("Draw your own"),
    state: {
      points: [
        [0, 0, -2, -2],
        [1, 0, 2, 2],
      ],
      start: "zero",
    },
  },
  { id: "three", name: t("Three-class race"), state: { classes: 3 } },
  {
    id: "smoothing",
    name: t("Label smoothing"),
    state: { classes: 3, smoothing: 0.2, start: "zero", ...crossEntropyAlone },
  },
  {
    id: "species",
    name: t("Three species of iris"),
    state: { data: "iris3", across: 2, up: 3 },
  },
  {
    id: "textbook",
    name: t("Pulsars, textbook recipe"),
    state: {
      ...pulsar,
      ...crossEntropyAlone,
      standardize: false,
      rate: 0.001,
      batch: 10,
      epochs: 10,
      start: "random",
    },
  },
  {
    id: "newton",
    name: t("Pulsars, Newton's method"),
    state: { ...pulsar, ...crossEntropyAlone, optimizer: "newton", start: "zero" },
  },
];
