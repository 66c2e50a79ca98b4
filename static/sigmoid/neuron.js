// σ(wu + b): the weight stretches the curve and the bias shifts it.

import { Chart } from "../shared/chart/chart.js";
import { post, remembering } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import {
  bracketed,
  clamp,
  evenly,
  plain,
  precise,
  reachFor,
  rounded,
} from "../shared/ui/numbers.js";

const STEP_LIKE_WEIGHT = 8;

/** @param {import("../shared/state/store.js").State} state */
function story({ weight, bias }) {
  if (weight === 0)
    return t("With weight 0 the input is ignored, and the bias alone sets the answer.");
  const middle = plain(-bias / weight, 3);
  return Math.abs(weight) >= STEP_LIKE_WEIGHT
    ? t(
        "This is nearly a hard threshold at u = {middle}. Away from the jump the slope is almost 0, so nothing tells the neuron which way to move.",
        { middle },
      )
    : t(
        "The answer flips at u = −b/w = {middle}. The weight stretches the curve and the bias shifts it; drag either dot.",
        { middle },
      );
}

/** @param {import("../shared/state/store.js").Store} store */
export function startNeuron(store) {
  const plainOf = remembering("sigmoid");
  let shown = null;

  keepLive(store, "neuron", ["weight", "bias", "input"], async (state) => {
    const { weight, bias, input } = state;
    const reach = reachFor(6, [input]);
    const even = evenly(-reach, reach, 121);
    // A steep curve needs its own points around the jump.
    const nearJump = weight ? evenly(-8, 8, 65).map((x) => (x - bias) / weight) : [];
    const inputs = [...even, ...nearJump.filter((u) => Math.abs(u) < reach)].sort((a, b) => a - b);
    const logits = [...inputs, input].map((u) => weight * u + bias);
    const [reply, reference] = await Promise.all([
      post("sigmoid", { logits }),
      plainOf({ logits: even }),
    ]);
    shown = {
      state,
      reach,
      inputs,
      even,
      outputs: reply.probabilities,
      reference: reference.probabilities,
    };
    fillSlots({
      w: plain(weight),
      u: bracketed(plain(input)),
      b: bracketed(plain(bias)),
      neuronLogit: plain(logits.at(-1)),
      neuronOutput: precise(reply.probabilities.at(-1), 6),
      neuronSlope: precise(weight * reply.derivatives.at(-1), 6),
      neuronStory: story(state),
    });
    chart.update();
  });

  const middle = () => -shown.state.bias / shown.state.weight;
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
        move: (u) => store.set({ input: rounded(u) }),
      },
      {
        x: middle(),
        y: 0.5,
        move: (u) => store.set({ bias: clamp(rounded(-u * store.state.weight), -1e6, 1e6) }),
      },
    ],
  });
}
