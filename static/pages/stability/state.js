// The Stability page's state, and its named examples.

import { TYPES, table } from "../../figures/parts/float-types.js";
import { integer, oneOf, text } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

const pasted = text(8_000_000);
const fileId = text(1000);

/** @satisfies {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["break", oneOf("break", "derive", "diagnose")],
  // Diagnose uses its `dtype` only for numbers that name no type of their own.
  ...table,
  logits: ["tensor([  0.5000,  -2.3000,  17.0000, -95.0000,   4.1000])", pasted],
  labels: ["tensor([1., 0., 0., 1., 1.])", pasted],
  // As text, since its last digit says how exactly to match it. An empty one follows the paste.
  loss: ["", text(200)],
  measure: ["values", oneOf("values", "gradients")],
  logitsFile: ["", fileId],
  labelsFile: ["", fileId],
  ignored: [-100, integer(-1e9, 1e9)],
  // Choices made by hand. An empty one follows the paste.
  shape: ["", oneOf("", "transposed", "rows", "flat")],
  chosenType: ["", oneOf("", ...TYPES)],
  task: ["", oneOf("", "binary", "multilabel", "multiclass")],
  inputs: ["", oneOf("", "logits", "probabilities")],
  library: ["", oneOf("", "torch", "keras", "sklearn", "numpy")],
};

/** @typedef {import("../../shared/state/store.js").StateOf<typeof TABLE>} State */
/** @typedef {import("../../shared/state/store.js").Store<State>} Store */

/** Version 1 judged a paste in `dtype`, whatever type it named. @type {import("../../shared/state/store.js").Migration} */
export function fromVersion1(state) {
  const isUntouched = state.logits === TABLE.logits[0] && state.dtype === TABLE.dtype[0];
  return isUntouched ? {} : { chosenType: state.dtype };
}

const diagnose = (/** @type {string} */ logits, /** @type {string} */ labels, more = {}) => ({
  view: "diagnose",
  logits,
  labels,
  ...more,
});

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "seventeen", name: t("Logit 17 breaks float32"), state: {} },
  { id: "thousand", name: t("Logit −1000"), state: { logit: -1000, label: 1, dtype: "float64" } },
  { id: "half", name: t("Logit 8 in float16"), state: { logit: 8, dtype: "float16" } },
  { id: "tail", name: t("A tiny loss is lost"), state: { logit: 40, label: 1, dtype: "float64" } },
  { id: "mirror", name: t("The mirror sigmoid"), state: { function: "sigmoid", logit: 100 } },
  {
    id: "nan",
    name: t("NaN in the input"),
    state: diagnose("[1.2, -0.4, nan, 2.0]", "[1, 0, 1, 1]"),
  },
  {
    id: "mixed",
    name: t("Mixed precision overflows"),
    state: diagnose("3.2\n-14\n70000\n9", "1\n0\n1\n0", { dtype: "float16" }),
  },
  { id: "signs", name: t("Labels of −1 and 1"), state: diagnose("[2.5, -3, -6]", "[1, -1, -1]") },
  {
    id: "twice",
    name: t("The sigmoid applied twice"),
    state: diagnose("tensor([ 6., -6.,  6., -6.])", "tensor([1., 0., 1., 0.])", { loss: "0.504" }),
  },
  {
    id: "broadcast",
    name: t("A column against a list"),
    state: diagnose(
      "logits tensor([[ 2.1034],\n        [-1.3412],\n        [ 0.7805]])\nloss tensor(0.8600)",
      "tensor([1., 0., 1.])",
    ),
  },
  {
    id: "diverged",
    name: t("Too high a learning rate"),
    state: diagnose("[[3e4, -2e4, 1e4],\n [-4e4, 5e4, 2e3]]", "[1, 1]"),
  },
  {
    id: "ln2",
    name: t("Stuck at 0.693"),
    state: diagnose("logit,label\n0.001,1\n-0.002,0\n0.0,1\n0.001,0", ""),
  },
  {
    id: "logarithms",
    name: t("Binary: logarithms by hand in float16"),
    state: diagnose(
      "tensor([-12.0000,   1.0000,   9.2031,  -0.5000], dtype=torch.float16)",
      "tensor([0., 1., 1., 0.])",
    ),
  },
  {
    id: "saturated",
    name: t("Binary: a probability of exactly 1"),
    state: diagnose(
      "tensor([0.8909, 0.3318, 1.0000], grad_fn=<SigmoidBackward0>)",
      "tensor([1., 0., 0.])",
    ),
  },
  {
    id: "tags",
    name: t("Multi-label: one confident mistake"),
    state: diagnose(
      "tensor([[ 2.1, -1.3,  0.4],\n        [-0.7,  3.2, 21.0]])",
      "tensor([[1., 0., 1.],\n        [0., 1., 0.]])",
    ),
  },
  {
    id: "overflow",
    name: t("Multi-class: exp overflows"),
    state: diagnose("tensor([[ 2.0,  1.0,  0.1],\n        [95.0, 92.0,  3.0]])", "tensor([0, 1])"),
  },
  {
    id: "masked",
    name: t("Multi-class: a fully masked row"),
    state: diagnose("tensor([[ 2.0,  1.0, -inf],\n        [-inf, -inf, -inf]])", "tensor([0, 1])"),
  },
  {
    id: "padding",
    name: t("Multi-class: every target ignored"),
    state: diagnose("tensor([[2.0, 1.0, 0.1],\n        [0.5, 3.0, 1.0]])", "tensor([-100, -100])"),
  },
];

/** @param {State} state */
export const holdsExample = ({ logits, labels }) =>
  (logits === TABLE.logits[0] && labels === TABLE.labels[0]) ||
  PRESETS.some(({ state }) => state.logits === logits && state.labels === labels);
