// A softmax layer learns which letter follows which, and writes as it goes.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { wantsLessMotion } from "../shared/chart/theme.js";
import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { integer, number, oneOf } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { choices, slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { extent, fixed, whole } from "../shared/ui/numbers.js";
import { TRAINING, TRAINING_CONTROLS, trainingOf } from "./parts/texts.js";

/** @typedef {import("../shared/net/api.js").ReplyOf<"text/train">} Run */

const STEPS = 360;
const STEPS_A_SECOND = 60;
// A rise on new text of fewer bits than this cannot be seen in the chart.
const VISIBLE_RISE = 0.1;

/** @satisfies {import("../shared/state/store.js").Table} */
export const table = {
  ...TRAINING,
  letters: [2000, oneOf(200, 2000, 0)],
  step: [0, integer(0, STEPS)],
  temperature: [1, number(0.01, 100)],
  seed: [0, integer(0, 2 ** 32 - 1)],
};
export const page = { path: "text", state: { view: "layer" } };
export const controls = {
  letters: choices(t("How much it reads"), [
    [200, t("{count} letters", { count: 200 })],
    [2000, t("{count} letters", { count: whole(2000) })],
    [0, t("The whole text")],
  ]),
  step: slider(t("Step"), { min: 0, max: STEPS, step: 1 }),
  temperature: slider(t("Temperature"), { min: -1, max: 0.7, step: 0.02, scale: "log" }),
  ...TRAINING_CONTROLS,
};
export const parts = ["play", "resample", "sample", "letter-loss"];

/** @param {Run} run @param {number} step */
function storyOf({ train_loss, new_loss, best_step, alphabet_size }, step) {
  if (step === 0)
    return t("It has learnt nothing yet, so all {count} letters are equally likely.", {
      count: alphabet_size,
    });
  const costs = t("A letter costs {train} bits in the training text, and {fresh} in new text.", {
    train: fixed(train_loss[step]),
    fresh: fixed(new_loss[step]),
  });
  if (step <= best_step || new_loss[step] - new_loss[best_step] < VISIBLE_RISE) return costs;
  return `${costs} ${t("It is overfitting: new text was cheapest at step {step}.", { step: best_step })}`;
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const play = html("button", { type: "button", class: "primary", "data-control": "play" });
  const onclick = () => store.set({ seed: (store.state.seed + 1) % 2 ** 32 });
  const resample = html(
    "button",
    { type: "button", "data-control": "resample", onclick },
    t("Write another"),
  );
  const sample = html("p", { class: "written", "data-control": "sample", "data-unmarked": true });
  const story = html("p", { class: "story", "data-unmarked": true });
  const box = chartBox("letter-loss", t("The layer's loss at each step"), 16);
  element.append(html("div", { class: "row" }, play, resample), sample, box, story);

  const view = new View(store, {
    within: element,
    keys: Object.keys(table).filter((key) => key !== "step"),
    ask: ({ letters, temperature, seed, ...state }) =>
      post("text/train", { ...trainingOf(state), length: letters || null, temperature, seed }),
    show: write,
  });

  /** @param {Run} run */
  function write(run) {
    const { step } = store.state;
    setText(sample, run.samples[Math.floor(step / run.sample_every)]);
    setText(story, storyOf(run, step));
  }

  const chart = chartOf(view, box, {
    figure: ({ new_loss, conditional_entropy }) => ({
      traces: [],
      layout: {
        xaxis: { title: t("Step"), range: [0, STEPS + 4] },
        yaxis: {
          title: t("Bits a letter"),
          range: [Math.floor(conditional_entropy - 0.2), extent(new_loss)[1] + 0.3],
        },
      },
    }),
    lines({ train_loss, new_loss, conditional_entropy: floor }) {
      const x = [...Array(store.state.step + 1).keys()];
      return [
        { x, y: train_loss, style: { color: "cross_entropy" }, name: t("Training text") },
        { x, y: new_loss, style: { color: "ink", dash: "dash" }, name: t("New text") },
        {
          x: [0, STEPS],
          y: [floor, floor],
          style: { color: "truth", width: 1.5, dash: "dot" },
          name: t("Pair counts"),
        },
      ];
    },
    paint(pen, { train_loss, new_loss }) {
      const { step } = store.state;
      pen.dot(step, new_loss[step], { fill: "ink" });
      pen.dot(step, train_loss[step], { fill: "cross_entropy" });
    },
  });

  /** Stands for the playback that is under way. @type {object | null} */
  let playback = null;
  let played = 0;

  function pause() {
    playback = null;
    setText(play, t("Play"));
  }

  async function start() {
    const own = {};
    playback = own;
    setText(play, t("Pause"));
    const first = store.state.step % STEPS;
    const run = await view.current();
    const began = await new Promise(requestAnimationFrame);
    for (played = first; run && played < STEPS && play.offsetParent; ) {
      const now = await new Promise(requestAnimationFrame);
      if (playback !== own) return;
      const due = first + Math.round((STEPS_A_SECOND * (now - began)) / 1000);
      played = wantsLessMotion() ? STEPS : Math.min(due, STEPS);
      store.set({ step: played });
    }
    if (playback === own) pause();
  }

  pause();
  play.addEventListener("click", () => (playback ? pause() : start()));
  store.onJump(pause);
  store.watch(["step"], ({ step }) => {
    if (step !== played) pause();
    if (!view.shown) return;
    write(view.shown.reply);
    chart.update();
  });
}
