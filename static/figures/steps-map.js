// How many steps each loss needs from every start.

import { chartBox } from "../shared/chart/chart.js";
import { remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { oneOf } from "../shared/state/schema.js";
import { fillSlots, html } from "../shared/ui/dom.js";
import { choices } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { LOSS_NAMES } from "../shared/ui/losses.js";
import { clamp, percent, rounded, whole } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import { hasCompared, OFFERED, requested } from "./parts/chosen-losses.js";
import { limited } from "./parts/logits.js";
import * as neuron from "./parts/one-input.js";
import { mapChart } from "./parts/surface-flat.js";

export { page } from "./parts/one-input.js";
/** @satisfies {import("../shared/state/store.js").Table} */
export const table = { ...neuron.table, until: ["side", oneOf("side", "fit")] };
export const controls = {
  ...neuron.controls,
  until: choices(t("Count the steps"), [
    ["side", t("To the correct side")],
    ["fit", t("To the best fit")],
  ]),
};
export const parts = OFFERED.map((loss) => `${loss}-steps`);

// Starts × examples × steps. A longer job gets a coarser map.
const CELLS = 1e7;
// The same on every map, so that their shades can be compared.
const LEVELS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const stepsOf = remembering("loss/steps");
  /** @type {(import("./parts/surface-flat.js").Surface | undefined)[]} */
  let surfaces = [];
  /** @param {number} x @param {number} y */
  const move = (x, y) =>
    store.set({ startWeight: limited(rounded(x)), startBias: limited(rounded(y)) });
  const charts = OFFERED.map((loss, at) =>
    mapChart(chartBox(`${loss}-steps`, LOSS_NAMES[loss], 20), () => surfaces[at], {
      paint: (pen) =>
        neuron.paintHandle(pen, [store.state.startWeight, store.state.startBias], t("start")),
      handles: () => [{ x: store.state.startWeight, y: store.state.startBias, move }],
      click: move,
    }),
  );
  const note = t(
    "Stronger colour is fewer steps. The correct side means as many examples right as the best fit has. Click to start there.",
  );
  element.append(
    neuron.columns(store, (_, at) => [charts[at].element], "arrivals"),
    html("p", { class: "story", "data-slot": "stepsCompared" }),
    html("p", { class: "hint" }, note),
  );
  store.watch(["startWeight", "startBias"], () => {
    for (const chart of charts) chart.repaint();
  });

  new View(store, {
    within: element,
    keys: Object.keys(table),
    ask(state) {
      const { data, startWeight, startBias, rate, steps, until } = state;
      const points = clamp(Math.floor(Math.sqrt(CELLS / (data.length * steps))), 10, 64);
      const span = neuron.spanFor([startWeight, startBias], points);
      return stepsOf({
        data: neuron.examplesOf(data),
        x: span,
        y: span,
        learning_rate: rate,
        steps,
        goal: until,
        losses: requested(state),
      });
    },
    show(reply, { steps }) {
      if (surfaces.some((surface) => surface?.x === reply.x)) return;
      const share = (/** @type {boolean[]} */ flags) =>
        percent(flags.filter(Boolean).length / flags.length, 0);
      surfaces = OFFERED.map((loss) => {
        if (!(loss in reply)) return undefined;
        const needed = partOf(reply, loss);
        const values = { share: share(needed.flat().map(Number.isFinite)), steps: whole(steps) };
        const text = t("It arrives by step {steps} from {share} of these starts.", values);
        fillSlots({ [`${loss}.arrivals`]: text }, element);
        const heights = needed.map((line) => line.map((count) => Math.min(count, 1.2 * steps + 1)));
        return {
          x: reply.x,
          y: reply.y,
          heights,
          loss,
          titles: neuron.TITLES,
          levels: LEVELS.filter((level) => level <= steps),
          plateau: heights.map((line) => line.map((count) => count - steps)),
          plateauName: t("over {steps}", values),
        };
      });
      for (const chart of charts) chart.redraw();
      if (!hasCompared(reply)) return fillSlots({ stepsCompared: "" }, element);
      const [entropy, mse] = ["cross_entropy", "mse"].map((loss) => partOf(reply, loss).flat());
      const stepsCompared = t(
        "At this learning rate, MSE arrives first from {faster} of the starts, and cross-entropy from {slower}. From the rest they tie, or neither arrives.",
        {
          faster: share(mse.map((count, at) => count < entropy[at])),
          slower: share(mse.map((count, at) => count > entropy[at])),
        },
      );
      fillSlots({ stepsCompared }, element);
    },
  });
}
