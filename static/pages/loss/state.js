// The Loss page's state, and its named examples.

import { integer, list, number, oneOf, tuple } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";
import { MOST_CLASSES } from "./classes.js";

export const MOST_ROWS = 100;
export const anyLogit = number(-Infinity, Infinity);
export const anyLabel = number(0, 1);
export const LARGEST = 1e6;
export const moderate = number(-LARGEST, LARGEST);
// −∞ masks a class.
export const classLogit = number(-Infinity, LARGEST);

/** @type {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["one", oneOf("one", "many", "surfaces", "softmax")],
  against: ["logit", oneOf("logit", "weight")],
  logit: [-5, anyLogit],
  label: [1, anyLabel],
  weight: [-1.5, moderate],
  input: [3, moderate],
  bias: [0, moderate],
  rows: [
    [
      [3, 1],
      [0.4, 1],
      [-1.5, 0],
      [0.8, 0],
      [-6, 1],
    ],
    list(tuple(anyLogit, anyLabel), 1, MOST_ROWS),
  ],
  space: ["parameters", oneOf("parameters", "logit")],
  data: [
    [
      [-2.5, 0],
      [-2, 0],
      [-1.5, 0.2],
      [1.5, 0.8],
      [2, 1],
      [2.5, 1],
    ],
    list(tuple(moderate, anyLabel), 1, MOST_ROWS),
  ],
  startWeight: [-4, moderate],
  startBias: [1.5, moderate],
  rate: [1, number(1e-6, 1e6)],
  steps: [600, integer(1, 5000)],
  height: ["values", oneOf("values", "gradient_sizes")],
  look: ["flat", oneOf("flat", "solid")],
  // The camera's eye, then the point that it looks at.
  camera: [[1.5, -1.6, 1, 0, 0, -0.15], list(moderate, 6, 6)],
  logits: [[2, 1, 0.1], list(classLogit, 2, MOST_CLASSES)],
  trueClass: [0, integer(0, MOST_CLASSES - 1)],
  temperature: [1, number(1e-3, 1e3)],
  smoothing: [0, number(0, 1)],
};

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "wrong", name: t("Confidently wrong"), state: {} },
  { id: "weight", name: t("Input 3, label 1"), state: { against: "weight", weight: -3 } },
  {
    id: "soft",
    name: t("Input 3, label 0.5"),
    state: { against: "weight", weight: 3, label: 0.5 },
  },
  {
    id: "two-errors",
    name: t("Wrong at 0.51 and at 0.99"),
    state: {
      view: "many",
      rows: [
        [Math.log(51 / 49), 0],
        [Math.log(99), 0],
      ],
    },
  },
  {
    id: "tails",
    name: t("Where libraries lose precision"),
    state: {
      view: "many",
      rows: [
        [40, 1],
        [-40, 0],
        [-Infinity, 0],
        [0, 0],
        [-50, 1],
      ],
    },
  },
  { id: "plateau", name: t("Starting on the plateau"), state: { view: "surfaces" } },
  {
    id: "stuck",
    name: t("Stuck neuron"),
    state: {
      view: "surfaces",
      data: [[1, 0]],
      startWeight: 2,
      startBias: 2,
      rate: 0.15,
      steps: 300,
    },
  },
  { id: "three", name: t("Logits 2, 1 and 0.1"), state: { view: "softmax" } },
  {
    id: "three-wrong",
    name: t("Three classes, confidently wrong"),
    state: { view: "softmax", logits: [-3, 5, 0] },
  },
  {
    id: "smoothed",
    name: t("Too sure for a smoothed label"),
    state: { view: "softmax", logits: [7, 0, 0], smoothing: 0.1 },
  },
  {
    id: "three-tail",
    name: t("Logits 40, 0 and 0"),
    state: { view: "softmax", logits: [40, 0, 0] },
  },
];
