// What the figures about a neuron with one input share: its examples, its start and their layout.

import { integer, list, number, tuple } from "../../shared/state/schema.js";
import { html } from "../../shared/ui/dom.js";
import { slider } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES } from "../../shared/ui/losses.js";
import { reachFor } from "../../shared/ui/numbers.js";
import * as chosen from "./chosen-losses.js";
import { MAX_ROWS } from "./example-rows.js";
import { moderate } from "./logits.js";
import { anyLabel } from "./one-example.js";

export const RANGE = { min: -8, max: 8, step: 0.1 };
export const TITLES = [t("Weight w"), t("Bias b")];

/** @satisfies {import("../../shared/state/store.js").Table} */
export const table = {
  data: [
    [
      [-2.5, 0],
      [-2, 0],
      [-1.5, 0.2],
      [1.5, 0.8],
      [2, 1],
      [2.5, 1],
    ],
    list(tuple(moderate, anyLabel), 1, MAX_ROWS),
  ],
  startWeight: [-4, moderate],
  startBias: [1.5, moderate],
  rate: [1, number(1e-6, 1e6)],
  steps: [600, integer(1, 5000)],
  ...chosen.table,
};
export const page = { path: "loss", state: { view: "surfaces" } };
export const controls = {
  startWeight: slider(t("Start weight"), RANGE),
  startBias: slider(t("Start bias"), RANGE),
  rate: slider(t("Learning rate"), { min: -2, max: 1.5, step: 0.05, scale: "log" }),
  steps: slider(t("Steps"), { min: 0, max: 3.5, step: 0.02, scale: "count" }),
  ...chosen.controls,
};

/** @param {number[][]} rows */
export const examplesOf = (rows) => ({
  inputs: rows.map(([input]) => input),
  labels: rows.map(([, label]) => label),
});

/** An axis of a map that holds these values. @param {number[]} values */
export function spanFor(values, points = 64) {
  const reach = reachFor(RANGE.max, values);
  return { min: -reach, max: reach, points };
}

/**
 * A column for each loss: its name, its charts and a sentence. Those that are not chosen are hidden.
 * @param {import("../../shared/state/store.js").Store} store
 * @param {(loss: string, at: number) => HTMLElement[]} chartsOf @param {string} slot the sentence's
 */
export function columns(store, chartsOf, slot) {
  const element = html(
    "div",
    { class: "pair by-loss" },
    ...chosen.OFFERED.map((loss, at) =>
      html(
        "div",
        { class: `stack of-${loss}` },
        html(
          "h2",
          { class: loss },
          LOSS_NAMES[loss],
          " ",
          html("span", { class: "hint", "data-slot": `${loss}.hover` }),
        ),
        ...chartsOf(loss, at),
        html("p", { class: "story", "data-slot": `${loss}.${slot}` }),
      ),
    ),
  );
  chosen.showChosen(store, element);
  return element;
}

/** @param {import("../../shared/chart/pen.js").Pen} pen @param {number[]} point @param {string} name */
export function paintHandle(pen, [x, y], name) {
  pen.handle(x, y);
  pen.text(x, y, name, { dy: y > 0.9 * pen.frame.yRange[1] ? 18 : -18, weight: 600 });
}
