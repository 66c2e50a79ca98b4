// σ(wu + b): the weight stretches the curve and the bias shifts it.

import { Chart } from "../../shared/chart/chart.js";
import { post, remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, evenly, precise, reachFor, rounded } from "../../shared/ui/numbers.js";
import { LARGEST } from "./state.js";
import { neuronStory } from "./stories.js";
import { logitSlots } from "./working.js";

const dragged = (/** @type {number} */ value) => clamp(rounded(value), -LARGEST, LARGEST);

/** @param {import("../../shared/state/store.js").Store} store */
export function startNeuron(store) {
  const plainOf = remembering("sigmoid");
  let shown = null;

  /** @param {import("../../shared/state/store.js").State} state */
  async function ask(state) {
    const { weight, bias, input } = state;
    const reach = reachFor(6, [input]);
    const even = evenly(-reach, reach, 121);
    // A steep curve needs its own points around the jump.
    const nearJump = weight ? evenly(-8, 8, 65).map((x) => (x - bias) / weight) : [];
    const inputs = [...even, ...nearJump.filter((u) => Math.abs(u) < reach)].sort((a, b) => a - b);
    const logits = [...inputs, input].map((u) => weight * u + bias);
    const [reply, reference, neuron] = await Promise.all([
      post("sigmoid", { logits }),
      plainOf({ logits: even }),
      post("sigmoid/neuron", { weight, bias, input }),
    ]);
    return {
      state,
      neuron,
      reach,
      inputs,
      even,
      outputs: reply.probabilities,
      slope: weight * reply.derivatives.at(-1),
      reference: reference.probabilities,
    };
  }

  new View(store, {
    tabs: ["neuron"],
    keys: ["weight", "bias", "input"],
    ask,
    show(reply, state) {
      shown = reply;
      fillSlots({
        ...logitSlots(state, reply.neuron.logit),
        neuronOutput: precise(reply.outputs.at(-1), 6),
        neuronSlope: precise(reply.slope, 6),
        neuronStory: neuronStory(reply.neuron),
      });
      chart.update();
    },
  });

  const middle = () => shown.neuron.threshold ?? Number.NaN;
  const chart = new Chart("neuron", {
    figure: () =>
      shown && {
        traces: [],
        layout: {
          xaxis: { title: t("Input u"), range: [-shown.reach, shown.reach] },
          yaxis: { title: t("Probability"), range: [-0.05, 1.05] },
        },
      },
    lines: () => [
      {
        x: shown.even,
        y: shown.reference,
        style: { color: "edge", width: 1.25, dash: "dot" },
        name: "σ(u)",
      },
      {
        x: shown.inputs,
        y: shown.outputs.slice(0, -1),
        style: { color: "ink", width: 2.5 },
        name: "σ(wu + b)",
      },
    ],
    paint(pen) {
      pen.handle(middle(), 0.5);
      pen.text(middle(), 0.5, "−b/w", { dx: -14, anchor: "end", color: "muted" });
      pen.handle(shown.state.input, shown.outputs.at(-1), "yes");
    },
    handles: () => [
      {
        x: shown.state.input,
        y: shown.outputs.at(-1),
        move: (u) => store.set({ input: dragged(u) }),
      },
      {
        x: middle(),
        y: 0.5,
        move: (u) => store.set({ bias: dragged(-u * store.state.weight) }),
      },
    ],
  });
}
