// Each digit's weights form as a picture, with cross-entropy racing MSE.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { number, oneOf } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { choices } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES, lossLine } from "../shared/ui/losses.js";
import { percent } from "../shared/ui/numbers.js";
import { DIGITS, Pixels } from "./parts/digits/pixels.js";
import { timeline } from "./parts/timeline.js";

/** @typedef {import("../shared/net/api.js").ReplyOf<"digits/race"> & {step: number}} Race */

// The timeline plays this many in about as many frames.
const STEPS = 500;
const RATES = [0.1, 0.5, 2.5];
const GOAL = 0.9;
// In percent of the race's largest weight. Few come near that one.
const FULL_WEIGHT = 60;

/** `trained` is the share of the steps that have been taken.
 * @satisfies {import("../shared/state/store.js").Table} */
export const table = { trained: [1, number(0, 1)], digitRate: [0.1, oneOf(...RATES)] };
export const page = { path: "digits", state: { view: "race" } };

/** @param {import("../shared/state/store.js").State} state */
const stepOf = ({ trained }) => Math.round(STEPS * trained);

/** @type {Record<string, import("../shared/ui/fields.js").Control>} */
export const controls = {
  trained: (store, key) =>
    timeline(store, key, (state) => t("Step {step}", { step: stepOf(state) })),
  digitRate: choices(
    t("Learning rate"),
    RATES.map((rate) => [rate, t("rate {rate}", { rate })]),
  ),
};
export const parts = ["digit-weights", "digit-accuracy"];

/** @param {Race} race */
function raceStory({ racers, step }) {
  if (step === 0) return t("Every weight starts at 0, so each digit gets a probability of 10%.");
  const [ours, theirs] = racers.map(({ test_accuracy }) =>
    test_accuracy.slice(0, step + 1).findIndex((accuracy) => accuracy >= GOAL),
  );
  const values = { goal: percent(GOAL, 0), ours, theirs };
  if (ours > 0 && theirs > 0)
    return t(
      "Cross-entropy first read {goal} rightly at step {ours}, and MSE at step {theirs}.",
      values,
    );
  const reason = t(
    "MSE's gradient has the probability as a factor, so its first step was a fifth as long.",
  );
  return ours > 0
    ? `${t("Cross-entropy first read {goal} rightly at step {ours}, and MSE has yet to.", values)} ${reason}`
    : reason;
}

/** One racer's ten pictures. @param {string} loss */
function lane(loss) {
  const pictures = DIGITS.map(() => new Pixels());
  const score = html("b");
  const accuracy = html("span", {}, t("Test accuracy"), " ", score);
  const tiles = pictures.map(({ canvas }, digit) => html("div", {}, canvas, String(digit)));
  const element = html(
    "div",
    {},
    html("p", { class: "row spread" }, html("b", { class: loss }, LOSS_NAMES[loss]), accuracy),
    html("div", { class: "by-digit" }, ...tiles),
  );
  /** @param {Race} race */
  function show({ racers, pictured_steps: steps, step }) {
    const racer = racers.find((one) => one.loss === loss);
    if (!racer) return;
    setText(score, percent(racer.test_accuracy[step]));
    // Only some steps come with pictures, and each fades into the next.
    const next = Math.max(
      1,
      steps.findIndex((pictured) => pictured >= step),
    );
    const share = (step - steps[next - 1]) / (steps[next] - steps[next - 1]);
    pictures.forEach((picture, digit) => {
      const [from, to] = [racer.pictures[next - 1][digit], racer.pictures[next][digit]];
      picture.show(
        from.map((weight, pixel) => weight + share * (to[pixel] - weight)),
        FULL_WEIGHT,
      );
    });
  }
  return { element, show };
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const lanes = COMPARED_LOSSES.map(lane);
  const story = html("p", { class: "story" });
  const box = chartBox("digit-accuracy", t("Test accuracy over time"), 13);
  const weights = { class: "digit-lanes result", "data-control": "digit-weights" };
  element.append(html("div", weights, ...lanes.map((one) => one.element)), story, box);

  const raceAt = remembering("digits/race");
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: async (state) => ({
      ...(await raceAt({ learning_rate: state.digitRate, steps: STEPS })),
      step: stepOf(state),
    }),
    show(race) {
      for (const one of lanes) one.show(race);
      setText(story, raceStory(race));
    },
  });
  chartOf(view, box, {
    figure: () => ({
      traces: [],
      layout: {
        xaxis: { title: t("Step"), range: [0, STEPS] },
        yaxis: { title: t("Test accuracy"), range: [0, 1], tickformat: ".0%" },
      },
    }),
    lines: ({ racers, step }) =>
      racers.map(({ loss, test_accuracy }) => {
        const y = test_accuracy.slice(0, step + 1);
        return { x: [...y.keys()], y, style: lossLine(loss), name: LOSS_NAMES[loss] };
      }),
  });
}
