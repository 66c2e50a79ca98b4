// What a loss believes: the probability that makes it lowest, if yes comes at a given rate.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { number } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { TYPED } from "../shared/ui/losses.js";
import { clamp, evenly, percent, reachFor, rounded } from "../shared/ui/numbers.js";
import * as believers from "./parts/believers.js";
import { partOf } from "./parts/by-loss.js";
import { referenceLine } from "./parts/judging.js";

const RANGE = { min: 0.01, max: 0.99, step: 0.01 };
// Every rate that a drag can give, so that a drag needs no request.
const RATES = evenly(RANGE.min, RANGE.max, 99).map((rate) => rounded(rate));
const ANSWERS = evenly(0.002, 0.998, 250);
const LOGITS = ANSWERS.map((p) => rounded(Math.log(p / (1 - p)), 6));

export { page } from "./parts/believers.js";
/** @satisfies {import("../shared/state/store.js").Table} */
export const table = { trueRate: [0.9, number(RANGE.min, RANGE.max)], ...believers.table };
export const controls = { trueRate: slider(t("True rate of yes"), RANGE), ...believers.controls };
export const parts = ["beliefs", "expected-loss"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const beliefs = chartBox("beliefs", t("What each loss believes"), 21);
  const why = chartBox("expected-loss", t("Expected loss"), 12);
  const story = html("p", { class: "story" });
  element.append(beliefs, why, story);
  const askers = believers.forEachBeliever(() => ({
    best: remembering("loss/minimiser"),
    costs: [remembering("loss"), remembering("loss")],
  }));

  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    async ask(state) {
      const rate = state.trueRate;
      const rates = [...new Set([...RATES, rate])].sort((a, b) => a - b);
      const asked = believers.believersOf(state).map(async ({ key, loss, ...look }) => {
        const { best, costs } = askers[key];
        const valuesAt = async (/** @type {number} */ label) => {
          const reply = await costs[label]({
            logits: LOGITS,
            labels: LOGITS.map(() => label),
            losses: [loss],
          });
          return partOf(reply, typeof loss === "string" ? loss : TYPED).values;
        };
        const [{ probabilities }, no, yes] = await Promise.all([
          best({ loss, rates }),
          valuesAt(0),
          valuesAt(1),
        ]);
        const expected = yes.map((value, at) => rate * value + (1 - rate) * no[at]);
        const belief = probabilities[rates.indexOf(rate)];
        const nearest = ANSWERS.findIndex((p) => p >= (belief ?? 0) - ANSWERS[0] - 1e-9);
        const curve = probabilities.map((p) => p ?? Number.NaN);
        return { ...look, curve, expected, belief, lowest: expected[nearest] };
      });
      return { rate, rates, losses: await Promise.all(asked) };
    },
    show({ rate, losses }) {
      const list = losses.map(({ name, belief }) => `${name} ${percent(belief, 0)}`).join(", ");
      const values = { rate: percent(rate, Number(!RATES.includes(rate))), list };
      setText(
        story,
        t(
          "If {rate} of the cases are yes, each loss is lowest when the neuron says: {list}.",
          values,
        ),
      );
    },
  });

  const margin = { l: 56 };
  /** @param {number} _x @param {number} y */
  const move = (_x, y) => store.set({ trueRate: clamp(rounded(y), RANGE.min, RANGE.max) });
  chartOf(view, beliefs, {
    figure: () => ({
      traces: [],
      layout: {
        xaxis: believers.shareAxis(t("Probability with the lowest loss")),
        yaxis: believers.shareAxis(t("True rate of yes")),
        margin,
      },
    }),
    lines: ({ rates, losses }) => [
      referenceLine(0, 1),
      ...losses.map(({ name, style, curve }) => ({ x: curve, y: rates, style, name })),
    ],
    paint(pen, { rate, losses }) {
      pen.horizontal(rate, { color: "ink", width: 1 });
      pen.handle(0.06, rate);
      for (const { belief, style } of losses)
        pen.dot(belief ?? Number.NaN, rate, { fill: style.color, radius: radiusOf(style) });
    },
    handles: () => [{ x: null, y: null, move }],
  });
  chartOf(view, why, {
    figure({ losses }) {
      const lows = losses.map(({ lowest }) => 1.2 * lowest);
      const top = reachFor(1.5, lows);
      const range = [lows.some((low) => low < 0) ? -top : -0.06 * top, top];
      const yaxis = { title: t("Expected loss"), range };
      return { traces: [], layout: { xaxis: believers.shareAxis(), yaxis, margin } };
    },
    lines: ({ losses }) =>
      losses.map(({ name, style, expected }) => ({ x: ANSWERS, y: expected, style, title: name })),
    paint(pen, { rate, losses }) {
      pen.vertical(rate, { color: "ink", width: 1 });
      pen.text(
        rate,
        0.88 * pen.frame.yRange[1],
        t("true rate"),
        rate > 0.5 ? { anchor: "end", dx: -5 } : { anchor: "start", dx: 5 },
      );
      for (const { belief, lowest, style } of losses)
        pen.dot(belief ?? Number.NaN, lowest, { fill: style.color, radius: radiusOf(style) });
    },
  });
}

/** A broad line has a larger dot, which shows round another that lies on it. @param {{width?: number}} style */
const radiusOf = ({ width = 0 }) => Math.max(5, width + 1);
