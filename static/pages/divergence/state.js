// The Divergence page's state, and its named examples.

import { lettered, PASTING, UNIT } from "../../figures/parts/outcomes.js";
import { PAIR } from "../../figures/parts/pair.js";
import * as messages from "../../figures/sent-messages.js";
import { oneOf } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

/** @satisfies {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["parts", oneOf("parts", "map", "messages")],
  ...PAIR,
  ...UNIT,
  ...PASTING,
  ...messages.table,
};

const overconfident = { outcomes: lettered([0.6, 0.4], [0.9, 0.1]) };

/** Earlier versions opened on letters. */
export const MIGRATIONS = { 1: () => overconfident, 2: () => overconfident };

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "weather", name: t("A gloomy forecast"), state: {} },
  { id: "overconfident", name: t("0.6 believed to be 0.9"), state: overconfident },
  {
    id: "minimum",
    name: t("The minimum, at Q = P"),
    state: { view: "map", outcomes: lettered([0.6, 0.4], [0.6, 0.4]) },
  },
  {
    id: "triangle",
    name: t("Three outcomes"),
    state: { view: "map", outcomes: lettered(["1/2", "1/4", "1/4"], [0.1, 0.2, 0.7]) },
  },
  {
    id: "wrong-code",
    name: t("The wrong code"),
    state: { view: "messages", outcomes: lettered([0.5, 0.25, 0.15, 0.1], [0.1, 0.15, 0.25, 0.5]) },
  },
  {
    id: "label",
    name: t("A label as P"),
    state: { unit: "nats", outcomes: lettered([1, 0], [0.8, 0.2]) },
  },
  {
    id: "label-in-q",
    name: t("A label as Q"),
    state: { unit: "nats", outcomes: lettered([0.8, 0.2], [1, 0]) },
  },
  {
    id: "nearly",
    name: t("P and Q almost equal"),
    state: { unit: "nats", outcomes: lettered([0.3, 0.7], [0.300000001, 0.699999999]) },
  },
];
