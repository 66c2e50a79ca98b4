// The Data page's state, and its named examples.

import { table } from "../../figures/parts/judge.js";
import { flag, integer, list, oneOf, optional, text, tuple } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

/** @type {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["data", oneOf("data", "judge", "export")],
  ...table,
  // The model was trained on exactly these training rows, so nothing may move the split.
  ownSplit: [false, flag],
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
