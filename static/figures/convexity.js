// A straight cut across each surface. A convex loss never rises above the chord between its ends.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { post, remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { fillSlots } from "../shared/ui/dom.js";
import { slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { LOSS_NAMES } from "../shared/ui/losses.js";
import { evenly, extent, reachFor, rounded, roundUp } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import * as chosen from "./parts/chosen-losses.js";
import { limited, moderate } from "./parts/logits.js";
import * as neuron from "./parts/one-input.js";
import { mapChart } from "./parts/surface-flat.js";

export { page } from "./parts/one-input.js";
/** @satisfies {import("../shared/state/store.js").Table} */
export const table = {
  data: neuron.table.data,
  weightA: [-6, moderate],
  biasA: [3, moderate],
  weightB: [2, moderate],
  biasB: [-1, moderate],
  ...chosen.table,
};
export const controls = {
  weightA: slider(t("Weight at A"), neuron.RANGE),
  biasA: slider(t("Bias at A"), neuron.RANGE),
  weightB: slider(t("Weight at B"), neuron.RANGE),
  biasB: slider(t("Bias at B"), neuron.RANGE),
  ...chosen.controls,
};
export const parts = chosen.OFFERED.flatMap((loss) => [`${loss}-cut`, `${loss}-profile`]);

const NAMES = ["A", "B"];

/** @param {import("../shared/state/store.js").StateOf<typeof table>} state */
const endsOf = ({ weightA, biasA, weightB, biasB }) => [
  [weightA, biasA],
  [weightB, biasB],
];

/** @param {string} loss @param {{values: number[], is_above_chord: boolean}} cut */
function story(loss, { values, is_above_chord: isAboveChord }) {
  if (!values.every(Number.isFinite))
    return t("The loss has no finite value on part of this cut. Try another.");
  if (isAboveChord)
    return t(
      "The loss rises above its chord, so it is not convex: it can be flat far from its lowest point.",
    );
  return loss === "cross_entropy"
    ? t(
        "The loss never rises above its chord, wherever you cut. It is convex: one bowl, with no false floor.",
      )
    : t(
        "On this cut the loss stays under its chord. To be convex it must do so on every cut: try another.",
      );
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const gridsOf = remembering("loss/landscape");
  const keys = Object.keys(table);
  /** @type {(import("./parts/surface-flat.js").Surface | undefined)[]} */
  let surfaces = [];
  const maps = new View(store, {
    within: element,
    keys,
    ask(state) {
      const span = neuron.spanFor(endsOf(state).flat());
      return gridsOf({
        data: neuron.examplesOf(state.data),
        x: span,
        y: span,
        losses: chosen.requested(state),
      });
    },
    show(grids) {
      if (surfaces.some((surface) => surface?.x === grids.x)) return;
      surfaces = chosen.OFFERED.map((loss) => {
        if (!(loss in grids)) return undefined;
        const heights = partOf(grids, loss).values;
        return { x: grids.x, y: grids.y, heights, loss, titles: neuron.TITLES };
      });
    },
  });
  const cuts = new View(store, {
    within: element,
    keys,
    ask(state) {
      const [first, last] = endsOf(state);
      return post("loss/cut", {
        data: neuron.examplesOf(state.data),
        first,
        last,
        losses: chosen.requested(state),
      });
    },
    show(reply) {
      for (const loss of chosen.lossesIn(reply))
        fillSlots({ [`${loss}.convex`]: story(loss, partOf(reply, loss)) }, element);
    },
  });

  /** @param {string} loss @param {number} at */
  function chartsOf(loss, at) {
    const name = LOSS_NAMES[loss];
    const map = mapChart(chartBox(`${loss}-cut`, name, 15), () => surfaces[at], {
      paint(pen) {
        const [a, b] = endsOf(store.state);
        pen.line([a[0], b[0]], [a[1], b[1]], { color: "ink", halo: true });
        neuron.paintHandle(pen, a, NAMES[0]);
        neuron.paintHandle(pen, b, NAMES[1]);
      },
      handles: () =>
        endsOf(store.state).map(([x, y], end) => ({
          x,
          y,
          move: (weight, bias) =>
            store.set({
              [`weight${NAMES[end]}`]: limited(rounded(weight)),
              [`bias${NAMES[end]}`]: limited(rounded(bias)),
            }),
        })),
    });
    maps.onChange(() => map.update());
    store.watch(keys, () => map.repaint());

    const profile = chartBox(`${loss}-profile`, t("{name} along the cut", { name }), 13);
    chartOf(cuts, profile, {
      figure(reply) {
        if (!(loss in reply)) return null;
        const [low, high] = extent(partOf(reply, loss).values);
        const [bottom, top] = [
          low < 0 ? -reachFor(0, [low]) : 0,
          roundUp(Math.min(1e300, high > 0 ? high : 1)),
        ];
        const span = top - bottom;
        const xaxis = {
          title: t("Along the cut"),
          range: [-0.03, 1.03],
          tickvals: [0, 1],
          ticktext: NAMES,
          zeroline: false,
        };
        const yaxis = { title: t("Loss"), range: [bottom - 0.06 * span, top + 0.08 * span] };
        return { traces: [], layout: { xaxis, yaxis, margin: { l: 42, r: 6 } } };
      },
      lines(reply) {
        if (!(loss in reply)) return [];
        const { values } = partOf(reply, loss);
        const x = evenly(0, 1, values.length);
        const chord = evenly(values[0], values[values.length - 1], values.length);
        return [
          { x, y: values, style: { color: loss, width: 3 }, name },
          { x, y: chord, style: { color: "ink", width: 1.5, dash: "dash" }, name: t("chord") },
        ];
      },
      underlay(pen, reply) {
        if (!(loss in reply)) return;
        const { values } = partOf(reply, loss);
        const xs = evenly(0, 1, values.length);
        const chord = evenly(values[0], values[values.length - 1], values.length);
        const side = (/** @type {typeof Math.min} */ pick) =>
          xs.map((x, i) => [x, pick(values[i], chord[i])]);
        pen.polygon(side(Math.min), { fill: loss, opacity: 0.14 });
        pen.polygon(side(Math.max), { fill: "plateau", opacity: 0.55 });
      },
    });
    return [map.element, profile];
  }
  element.append(neuron.columns(store, chartsOf, "convex"));
}
