// The Train page's state, and its named examples.

import { STARTERS } from "../../figures/parts/formula-field.js";
import * as race from "../../figures/parts/race/state.js";
import * as solid from "../../figures/parts/surface-solid.js";
import { integer, oneOf } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSSES } from "../../shared/ui/losses.js";

const { BIAS } = race;
const parameter = integer(BIAS, 999);

/** @satisfies {import("../../shared/state/store.js").Table} */
const PANELS = {
  // Until it is chosen, the surface is that of the neuron on show.
  surface: ["", oneOf("", ...LOSSES)],
  code: ["numpy", oneOf("numpy", "torch", "request", "curl")],
  surfaceX: [0, parameter],
  surfaceY: [1, parameter],
  ...solid.table,
  detail: ["", oneOf("", "step", "code")],
};
/** @type {import("../../shared/state/store.js").Table} */
export const TABLE = { ...race.table, ...PANELS };

const VERSION_1 = { rate: 0.1, batch: 0, epochs: 600, start: "wrong" };

/** Version 1 had the same defaults for all data, and MSE's surface. @type {import("../../shared/state/store.js").Migration} */
export function fromVersion1(state) {
  /** @type {Record<string, unknown>} */
  const now = race.settingsOf(state);
  const changed = Object.entries(VERSION_1).filter(([key, old]) => now[key] !== old);
  return { ...Object.fromEntries(changed), surface: "mse" };
}

/** Keys that change the view and not the run. */
export const VIEW_KEYS = Object.keys(TABLE).filter((key) => !race.RUN_KEYS.includes(key));

const pulsar = { data: "pulsar", across: 2, up: 5, surfaceX: 2, surfaceY: BIAS };
const crossEntropyAlone = { losses: "cross_entropy", surface: "cross_entropy" };

/** @param {string} loss */
const against = (loss) => ({ losses: `cross_entropy,${loss}`, focus: loss, start: "zero" });

/** A note says what to watch, while the run is the example's own.
 * @type {(import("../../shared/ui/page.js").Preset & {note?: string})[]} */
export const PRESETS = [
  { id: "race", name: t("The race"), state: {} },
  {
    id: "stuck",
    name: t("Stuck neuron"),
    state: { points: [[0, 0, 1]], ownStart: { weights: [2], bias: 2 }, rate: 0.15, epochs: 300 },
  },
  {
    id: "study",
    name: t("Hours and passes"),
    state: {
      data: "study",
      test: 0,
      ownStart: { weights: [-1.6], bias: 8.8 },
      rate: 0.3,
      batch: 0,
      epochs: 600,
      surfaceY: BIAS,
    },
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
  {
    id: "outliers",
    name: t("Outliers"),
    state: { data: "outliers", start: "zero", rate: 0.5 },
    note: t(
      "The far clump drags cross-entropy's line round, while MSE gives it up. Here that costs few points. Raise the noise to 0.45, and MSE wins.",
    ),
  },
  {
    id: "wrong-labels",
    name: t("Wrong labels"),
    state: {
      ...against("formula"),
      formula: STARTERS.absolute.formula,
      data: "outliers",
      noise: 0.45,
      size: 600,
      rate: 0.5,
    },
    note: t(
      "The far clump is mislabelled. No point can cost this loss more than 1, so it gives the clump up, and gets more test points right than cross-entropy.",
    ),
  },
  {
    id: "focal",
    name: t("Rare positives, focal"),
    state: {
      ...against("formula"),
      formula: `(1 + 2y) * ${STARTERS.focal.formula}`,
      data: "imbalanced",
      size: 600,
      rate: 0.5,
    },
    note: t(
      "This focal loss counts each rare yes three times, so it finds more of them, with more false alarms. Without the factor (1 + 2y) it scores much as cross-entropy does, and is only less sure.",
    ),
  },
  {
    id: "margin",
    name: t("The hinge's margin"),
    state: { ...against("hinge"), size: 60, l2: 0.02 },
    note: t(
      "Points beyond the thin lines cost the hinge nothing, so a few near ones hold its line. Every point pulls on cross-entropy.",
    ),
  },
  {
    id: "sparse",
    name: t("Useless features, L1"),
    state: {
      ...crossEntropyAlone,
      data: "overlap",
      size: 400,
      terms: ["11", "12", "22"],
      ownStart: { weights: [1, 1, 1, 1, 1], bias: 0 },
      rate: 0.05,
      epochs: 400,
      l1: 0.1,
    },
    note: t(
      "The three extra features are of no use here. The L1 penalty takes their weights to exactly 0; an L2 penalty would only make them small.",
    ),
  },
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
