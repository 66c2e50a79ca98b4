// One example with K logits: its probabilities, both losses, and their gradients by each logit.

import { barKeys, letteredAxis, logitBars, paintBars } from "../../shared/chart/bars.js";
import { Chart } from "../../shared/chart/chart.js";
import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { byId, fillSlots, setOptions } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES } from "../../shared/ui/losses.js";
import { clamp, letter, precise, reachFor } from "../../shared/ui/numbers.js";
import { Rows } from "../../shared/ui/rows.js";
import { MOST_CLASSES, trueClassOf, withoutClass } from "./classes.js";
import { classLogit, LARGEST } from "./state.js";
import { softmaxStory } from "./stories.js";

const LOSSES = ["cross_entropy", "mse"];
// In pixels: what a class needs for the labels of its two bars.
const LABELLED_WIDTH = 95;

/** @param {import("../../shared/state/store.js").Store} store */
export function startSoftmax(store) {
  /** @param {number} index @param {number} logit */
  const setLogit = (index, logit) =>
    store.set({ logits: store.state.logits.with(index, clamp(logit, -Infinity, LARGEST)) });

  const table = new Rows("class-table", {
    name: letter,
    editable: [
      {
        label: t("Logit"),
        get: (index) => store.state.logits[index],
        set: setLogit,
        check: classLogit,
      },
    ],
    results: ["", ...LOSSES],
    remove: (index) => store.set(withoutClass(store.state, index)),
  });
  byId("add-class").addEventListener("click", () =>
    store.set({ logits: [...store.state.logits, 0], trueClass: trueClassOf(store.state) }),
  );
  store.watch(["logits", "trueClass"], (state) => {
    const count = state.logits.length;
    const select = byId("trueClass-select");
    table.show(count, 2);
    byId("add-class").disabled = count === MOST_CLASSES;
    if (select.length !== count)
      setOptions(
        select,
        state.logits.map((_, index) => [index, letter(index)]),
      );
    select.value = trueClassOf(state);
  });

  const view = new View(store, {
    tabs: ["softmax"],
    keys: ["logits", "trueClass", "temperature", "smoothing"],
    ask: (state) =>
      post("loss/softmax/parts", {
        logits: [state.logits],
        labels: [trueClassOf(state)],
        temperature: state.temperature,
        label_smoothing: state.smoothing,
      }),
    show(reply, state) {
      const columns = [reply.probabilities[0], ...LOSSES.map((loss) => reply[loss].gradients[0])];
      table.fill((index) => columns.map((values) => precise(values[index])), state.logits.length);
      fillSlots({
        "softmax.cross_entropy": precise(reply.cross_entropy.mean, 6),
        "softmax.mse": precise(reply.mse.mean, 6),
        perplexity: precise(reply.perplexity, 6),
        softmaxStory: softmaxStory(reply, state.logits, trueClassOf(state)),
      });
      for (const chart of charts) chart.update();
    },
  });

  /**
   * @param {string} id @param {string} title
   * @param {(reply: any) => import("../../shared/chart/bars.js").Series[]} seriesOf
   * @param {(values: number[]) => number[]} rangeOf
   */
  function barChart(id, title, seriesOf, rangeOf) {
    return new Chart(id, {
      figure() {
        if (!view.shown) return null;
        const series = seriesOf(view.shown.reply);
        const xaxis = letteredAxis(t("Class"), series[0].values.length);
        const range = rangeOf(series.flatMap(({ values }) => values));
        return { traces: barKeys(series), layout: { xaxis, yaxis: { title, range } } };
      },
      paint(pen) {
        const series = seriesOf(view.shown.reply);
        const hasRoom = pen.frame.box[2] / series[0].values.length >= LABELLED_WIDTH;
        paintBars(pen, series, hasRoom ? (value) => precise(value, 3) : null);
      },
    });
  }

  const charts = [
    logitBars("class-logits", {
      title: t("Class"),
      logits: () => view.shown && store.state.logits,
      set: setLogit,
    }),
    barChart(
      "class-probabilities",
      t("Probability"),
      ({ probabilities, targets }) => [
        { name: t("Output q"), color: "edge", values: probabilities[0] },
        { name: t("Target p"), color: "yes", values: targets[0] },
      ],
      () => [0, 1.15],
    ),
    barChart(
      "class-gradients",
      t("Gradient"),
      (reply) =>
        LOSSES.map((loss) => ({
          name: LOSS_NAMES[loss],
          color: loss,
          values: reply[loss].gradients[0],
        })),
      (values) => [-1.3, 1.3].map((side) => side * reachFor(1, values)),
    ),
  ];
}
