// The Loss page's state, and its named examples.

import * as beliefs from "../../figures/beliefs.js";
import * as convexity from "../../figures/convexity.js";
import * as logLoss from "../../figures/log-loss.js";
import * as curves from "../../figures/loss-curves.js";
import * as shares from "../../figures/loss-shares.js";
import * as surfaces from "../../figures/loss-surfaces.js";
import { STARTERS } from "../../figures/parts/formula-field.js";
import * as sCurve from "../../figures/s-curve.js";
import * as softmax from "../../figures/softmax-loss.js";
import * as stepsMap from "../../figures/steps-map.js";
import { oneOf } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

/** @satisfies {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["one", oneOf("curve", "one", "many", "surfaces", "beliefs", "softmax")],
  ...sCurve.table,
  ...curves.table,
  ...shares.table,
  ...surfaces.table,
  ...convexity.table,
  ...stepsMap.table,
  ...logLoss.table,
  ...softmax.table,
  ...beliefs.table,
};

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "wrong", name: t("Confidently wrong"), state: {} },
  { id: "study", name: t("Hours and passes"), state: { view: "curve" } },
  {
    id: "one-mistake",
    name: t("One confident mistake"),
    state: {
      view: "curve",
      students: [...sCurve.table.students[0], [11, 0]],
      curveBias: -8.25,
    },
  },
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
  {
    id: "hinge",
    name: t("The hinge stops at its margin"),
    state: { losses: ["cross_entropy", "formula", "hinge"], logit: 1.5 },
  },
  {
    id: "focal",
    name: t("Focal loss plays down easy rows"),
    state: {
      view: "many",
      losses: ["cross_entropy", "formula"],
      formula: STARTERS.focal.formula,
      rows: [...Array(8).fill([-2, 0]), [-1, 1]],
    },
  },
  { id: "beliefs", name: t("Honest and dishonest losses"), state: { view: "beliefs" } },
  {
    id: "too-sure",
    name: t("Too timid and too sure"),
    state: {
      view: "beliefs",
      believers: ["absolute", "cross_entropy", "exponential", "formula"],
      trueRate: 0.7,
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
