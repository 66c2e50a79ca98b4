// The softmax of several logits: only their differences matter, divided by the temperature.

import { letteredAxis, logitBars, paintBars } from "../shared/chart/bars.js";
import { chartBox, chartOf } from "../shared/chart/chart.js";
import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { flag, list, number } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { slider, tick } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { precise } from "../shared/ui/numbers.js";
import { isPinned, logitsOf, MAX_LOGITS, moderate, withLogit } from "./parts/logits.js";
import { relativeStory } from "./parts/sigmoid-stories.js";

/** @import { StateOf, Table } from "../shared/state/store.js" */

/** @satisfies {Table} */
export const table = {
  logits: [[2, 1, -0.5], list(moderate, 2, MAX_LOGITS)],
  shift: [0, moderate],
  pinned: [false, flag],
  temperature: [1, number(1e-3, 1e3)],
};
export const page = { path: "sigmoid", state: { view: "relative" } };
export const controls = {
  shift: slider(
    t("Shift all"),
    { min: -5, max: 5, step: 0.1 },
    { isDisabled: ({ pinned }) => pinned },
  ),
  temperature: slider(t("Temperature T"), { min: -1, max: 1, step: 0.02, scale: "log" }),
  pinned: tick(t("Pin the last logit at 0")),
};
export const parts = ["logit-bars", "probability-bars"];

/** One row of finite logits gets one row of numbers. @typedef {{probabilities: number[], ratios: number[]}} Softmax */

/** @param {StateOf<typeof table>} state */
export const askSoftmax = (state) =>
  /** @type {Promise<Softmax>} */ (
    post("softmax", { logits: logitsOf(state), temperature: state.temperature })
  );

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const story = html("p", { class: "story" });
  const logitBox = chartBox("logit-bars", t("Logits"), 18);
  const probabilityBox = chartBox("probability-bars", t("Probabilities"), 18);
  element.append(story, html("div", { class: "pair" }, logitBox, probabilityBox));

  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: askSoftmax,
    show(reply, state) {
      setText(story, relativeStory(logitsOf(state), state.temperature, reply, digits));
      bars.update();
    },
  });
  const bars = logitBars(logitBox, {
    title: t("Outcome"),
    logits: () => view.shown && logitsOf(store.state),
    set: (index, logit) => store.set(withLogit(store.state, index, logit)),
    isFixed: (index) => isPinned(store.state, index),
  });
  chartOf(view, probabilityBox, {
    figure: ({ probabilities }) => ({
      traces: [],
      layout: {
        xaxis: letteredAxis(t("Outcome"), probabilities.length),
        yaxis: { title: t("Probability"), range: [0, 1.08] },
      },
    }),
    paint: (pen, { probabilities }) =>
      paintBars(pen, [{ color: "edge", values: probabilities }], (p) => precise(p, 3)),
  });
}
