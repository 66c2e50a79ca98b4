// The Sigmoid page's state, and its named examples.

import * as neuron from "../../figures/neuron.js";
import * as sigmoid from "../../figures/sigmoid.js";
import * as softmax from "../../figures/softmax.js";
import { oneOf } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

/** @satisfies {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["curve", oneOf("curve", "neuron", "relative")],
  ...sigmoid.table,
  ...neuron.table,
  ...softmax.table,
};

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "half", name: t("Logit 0.5"), state: {} },
  { id: "steepest", name: t("The steepest point"), state: { logit: 0 } },
  { id: "saturated", name: t("Saturated"), state: { logit: -8 } },
  { id: "tail", name: t("Logit 40, still not certain"), state: { logit: 40 } },
  {
    id: "threshold",
    name: t("Almost a hard threshold"),
    state: { view: "neuron", weight: 40, bias: 0, input: -1 },
  },
  {
    id: "against-zero",
    name: t("Logit 0.5 against 0"),
    state: { view: "relative", logits: [0.5, 0], pinned: true },
  },
  { id: "five-two", name: t("Logits 5 and 2"), state: { view: "relative", logits: [5, 2] } },
  {
    id: "warm",
    name: t("Softmax at temperature 2"),
    state: { view: "relative", logits: [2, 1, 0.1], temperature: 2 },
  },
];
