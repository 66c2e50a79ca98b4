// The Data page's state, and its named examples.

import { DATA_TABLE } from "../../shared/state/dataset.js";
import {
  flag,
  integer,
  list,
  number,
  oneOf,
  optional,
  text,
  tuple,
  where,
} from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

// The server checks the rest of a model.
const model = where(
  (value) => value,
  (value) => Array.isArray(value.columns) && value.columns.every((column) => column),
);

/** @type {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["data", oneOf("data", "judge", "export")],
  ...DATA_TABLE,
  data: ["penguins", DATA_TABLE.data[1]],
  size: [2000, DATA_TABLE.size[1]],
  // Null means no penalty, unless the classes separate and there is no best model without one.
  l2: [null, optional(DATA_TABLE.l2[1])],
  // The penalty is the one that cross-validation finds best.
  bestL2: [false, flag],
  // Null means that this page fits a model itself.
  model: [null, optional(model)],
  // Unless it is empty, the chosen columns are another model's scores, to be read this way.
  scores: ["", oneOf("", "guess", "logits", "probabilities")],
  // [column, class] for each column of scores whose class was chosen.
  scoreClasses: [[], list(tuple(text(1000), text(1000)), 0, 1000)],
  // The model was trained on exactly these training rows, so nothing may move the split.
  ownSplit: [false, flag],
  part: ["test", oneOf("test", "train", "all")],
  // Null means the threshold that is stored in the model.
  threshold: [null, optional(number(0, 1))],
  bestF1: [false, flag],
  // With many classes, the one whose weights are listed.
  weightsOf: [0, integer(0, 999)],
  // [column, level] for each column that is not compared with its commonest level.
  reference: [[], list(tuple(text(1000), text(1000)), 0, 1000)],
  // The [column, level] whose odds ratio is read aloud.
  term: [null, optional(tuple(text(2001), optional(text(1000))))],
};

/** Before version 3 no penalty was ever taken unasked, and version 1 opened on other data. */
export const MIGRATIONS = { 1: () => ({ data: "imbalanced", l2: 0 }), 2: () => ({ l2: 0 }) };

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "penguins", name: t("Penguins"), state: {} },
  { id: "rare", name: t("One yes in ten"), state: { data: "imbalanced" } },
  {
    id: "weighted",
    name: t("The same, classes weighted"),
    state: { view: "judge", data: "imbalanced", balance: true },
  },
  { id: "iris", name: t("Iris"), state: { data: "iris" } },
  {
    id: "iris3",
    name: t("Iris, three species"),
    state: { view: "judge", data: "iris3", l2: 0.01 },
  },
  { id: "pulsar", name: t("Pulsars"), state: { view: "judge", data: "pulsar", bestF1: true } },
];
