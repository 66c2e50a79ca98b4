// σ(wx + b): the weight sets how steep the curve is, and the bias shifts it.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { post, remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { html, setText } from "../shared/ui/dom.js";
import { slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { evenly, reachFor, rounded } from "../shared/ui/numbers.js";
import { limited, moderate } from "./parts/logits.js";
import { neuronStory } from "./parts/sigmoid-stories.js";

/** @import { StateOf, Table } from "../shared/state/store.js" */

/** @satisfies {Table} */
export const table = { weight: [2, moderate], bias: [-2, moderate], input: [1.5, moderate] };
export const page = { path: "sigmoid", state: { view: "neuron" } };
export const controls = {
  weight: slider(t("Weight w"), { min: -10, max: 10, step: 0.05 }),
  bias: slider(t("Bias b"), { min: -10, max: 10, step: 0.05 }),
  input: slider(t("Input x"), { min: -6, max: 6, step: 0.05 }),
};
export const parts = ["neuron"];

/** @param {StateOf<typeof table>} state */
export async function askNeuron({ weight, bias, input }) {
  const reach = reachFor(6, [input]);
  const even = evenly(-reach, reach, 121);
  // A steep curve needs its own points around the jump.
  const nearJump = weight ? evenly(-8, 8, 65).map((z) => (z - bias) / weight) : [];
  const inputs = [...even, ...nearJump.filter((x) => Math.abs(x) < reach)].sort((a, b) => a - b);
  const [{ probabilities, derivatives }, neuron] = await Promise.all([
    post("sigmoid", { logits: [input, ...inputs].map((x) => weight * x + bias) }),
    post("sigmoid/neuron", { weight, bias, input }),
  ]);
  const [output, ...outputs] = probabilities;
  return { ...neuron, reach, even, input, inputs, output, outputs, slope: weight * derivatives[0] };
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const story = html("p", { class: "story" });
  const box = chartBox("neuron", t("The neuron's output against its input"), 22);
  element.append(story, box);

  const plainOf = remembering("sigmoid");
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    async ask(state) {
      const neuron = await askNeuron(state);
      const { probabilities } = await plainOf({ logits: neuron.even });
      return { ...neuron, middle: neuron.threshold ?? Number.NaN, reference: probabilities };
    },
    show: (neuron) => setText(story, neuronStory(neuron)),
  });

  chartOf(view, box, {
    figure: ({ reach }) => ({
      traces: [],
      layout: {
        xaxis: { title: t("Input x"), range: [-reach, reach] },
        yaxis: { title: t("Probability"), range: [-0.05, 1.05] },
      },
    }),
    lines: ({ even, reference, inputs, outputs }) => [
      { x: even, y: reference, style: { color: "edge", width: 1.25, dash: "dot" }, name: "σ(x)" },
      { x: inputs, y: outputs, style: { color: "ink", width: 2.5 }, name: "σ(wx + b)" },
    ],
    paint(pen, { middle, input, output }) {
      pen.handle(middle, 0.5);
      pen.text(middle, 0.5, "−b/w", { dx: -14, anchor: "end", color: "muted" });
      pen.handle(input, output, "yes");
    },
    handles: ({ middle, input, output }) => [
      { x: input, y: output, move: (x) => store.set({ input: limited(rounded(x)) }) },
      {
        x: middle,
        y: 0.5,
        move: (x) => store.set({ bias: limited(rounded(-x * store.state.weight)) }),
      },
    ],
  });
}
