// One example with K logits: its probabilities, its target, and each loss's gradient by each logit.

import { barKeys, letteredAxis, logitBars, paintBars } from "../shared/chart/bars.js";
import { chartBox, chartOf } from "../shared/chart/chart.js";
import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { integer, list, number } from "../shared/state/schema.js";
import { html, setOptions, setText } from "../shared/ui/dom.js";
import { slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES } from "../shared/ui/losses.js";
import { letter, precise, reachFor } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import { LARGEST } from "./parts/logits.js";
import { softmaxStory } from "./parts/loss-stories.js";
import { MAX_CLASSES, trueClassOf } from "./parts/true-class.js";

/** @import { ReplyOf } from "../shared/net/api.js" */
/** @import { StateOf, Store, StoreOf, Table } from "../shared/state/store.js" */
/** Rows of logits get rows of numbers.
 * @typedef {Omit<ReplyOf<"loss/softmax/parts">, "probabilities" | "targets" | "cross_entropy" | "mse">
 *   & Record<"probabilities" | "targets", (number | null)[][]>
 *   & Record<"cross_entropy" | "mse", {mean: number | null, gradients: (number | null)[][]}>} SoftmaxLoss */

// In pixels: what a class needs for the labels of its two bars.
const LABELLED_WIDTH = 95;
// −∞ masks a class.
export const classLogit = number(-Infinity, LARGEST);

/** @satisfies {Table} */
export const table = {
  logits: [[2, 1, 0.1], list(classLogit, 2, MAX_CLASSES)],
  trueClass: [0, integer(0, MAX_CLASSES - 1)],
  temperature: [1, number(1e-3, 1e3)],
  smoothing: [0, number(0, 1)],
};
export const page = { path: "loss", state: { view: "softmax" } };
export const controls = {
  trueClass: classSelect,
  temperature: slider(t("Temperature T"), { min: -1, max: 1, step: 0.02, scale: "log" }),
  smoothing: slider(t("Label smoothing ε"), { min: 0, max: 1, step: 0.01 }),
};
export const parts = ["class-logits", "class-probabilities", "class-gradients"];

/** @param {Store} store @param {string} key */
function classSelect(store, key) {
  const label = t("True class");
  const select = html("select", {
    "aria-label": label,
    "data-key": key,
    autocomplete: "off",
    oninput: () => store.set({ trueClass: select.selectedIndex }),
  });
  store.watch(["logits", key], ({ logits, trueClass }) => {
    if (select.length !== logits.length)
      setOptions(
        select,
        Array.from(logits, (_, index) => [index, letter(index)]),
      );
    select.value = trueClassOf({ logits, trueClass });
  });
  return html(
    "div",
    { class: "field", "data-control": key },
    html("span", { class: "name" }, label),
    select,
  );
}

/** @param {StateOf<typeof table>} state */
export const askSoftmaxLoss = (state) =>
  /** @type {Promise<SoftmaxLoss>} */ (
    post("loss/softmax/parts", {
      logits: [state.logits],
      labels: [trueClassOf(state)],
      temperature: state.temperature,
      label_smoothing: state.smoothing,
    })
  );

/** A loss that the reply lacks has no gradients. @param {SoftmaxLoss} reply */
export const gradientsOf = (reply) =>
  COMPARED_LOSSES.map((loss) => ({
    name: LOSS_NAMES[loss],
    color: loss,
    values: partOf(reply, loss)?.gradients[0] ?? [],
  }));

/** @param {StoreOf<typeof table>} store @returns {(index: number, logit: number) => void} */
export const logitSetter = (store) => (index, logit) =>
  store.set({ logits: store.state.logits.with(index, Math.min(logit, LARGEST)) });

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const story = html("p", { class: "story", "data-slot": "softmaxStory" });
  const logitBox = chartBox("class-logits", t("Logits"), 17);
  const probabilityBox = chartBox("class-probabilities", t("Probabilities"), 17);
  const gradientBox = chartBox("class-gradients", t("Each loss's gradient"), 13);
  element.append(story, html("div", { class: "pair" }, logitBox, probabilityBox), gradientBox);

  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: askSoftmaxLoss,
    show(reply, state) {
      setText(story, softmaxStory(reply, state.logits, trueClassOf(state)));
      bars.update();
    },
  });
  const bars = logitBars(logitBox, {
    title: t("Class"),
    logits: () => view.shown && store.state.logits,
    set: logitSetter(store),
  });

  /**
   * @param {HTMLElement} box @param {string} title
   * @param {(reply: SoftmaxLoss) => import("../shared/chart/bars.js").Series[]} seriesOf
   * @param {(values: number[]) => number[]} rangeOf
   */
  const barChart = (box, title, seriesOf, rangeOf) =>
    chartOf(view, box, {
      figure(reply) {
        const series = seriesOf(reply);
        const xaxis = letteredAxis(t("Class"), reply.targets[0].length);
        const range = rangeOf(series.flatMap(({ values }) => values.map(Number)));
        return { traces: barKeys(series), layout: { xaxis, yaxis: { title, range } } };
      },
      paint(pen, reply) {
        const hasRoom = pen.frame.box[2] / reply.targets[0].length >= LABELLED_WIDTH;
        paintBars(pen, seriesOf(reply), hasRoom ? (value) => precise(value, 3) : null);
      },
    });
  barChart(
    probabilityBox,
    t("Probability"),
    ({ probabilities, targets }) => [
      { name: t("Output q"), color: "edge", values: probabilities[0] },
      { name: t("Target p"), color: "yes", values: targets[0] },
    ],
    () => [0, 1.15],
  );
  barChart(gradientBox, t("Gradient"), gradientsOf, (values) =>
    [-1.3, 1.3].map((side) => side * reachFor(1, values)),
  );
}
