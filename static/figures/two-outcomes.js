// The entropy of the first outcome against all the rest, as its probability goes from 0 to 1.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { post, remembering } from "../shared/net/api.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, extent, rounded, shortened } from "../shared/ui/numbers.js";
import { outcomesView, setValues, UNIT, unitChoices, withProbability } from "./parts/outcomes.js";
import { askEntropy, SOURCE, SOURCE_CONTROLS } from "./parts/source.js";

export const table = { ...SOURCE, ...UNIT };
export const page = { path: "entropy", state: { view: "information" } };
export const controls = { ...SOURCE_CONTROLS, unit: unitChoices };
export const parts = ["two-outcomes"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("two-outcomes", t("Entropy of two outcomes"), 17);
  element.append(box);

  const curveOf = remembering("entropy/curve");
  const view = outcomesView(element, store, table, async (state) => {
    const { unit } = state;
    const [reply, curve] = await Promise.all([askEntropy(state), curveOf({ unit })]);
    const [first, ...others] = reply.probabilities;
    const p = [first, others.reduce((a, b) => a + b, 0)];
    const pair = await post("entropy", { p, unit, normalize: true });
    return { ...reply, curve, pair };
  });

  chartOf(view, box, {
    figure: (shown) => ({
      traces: [],
      layout: {
        xaxis: {
          title: t("Probability of {name}, against all the rest", {
            name: shortened(shown.outcomes[0][0], 12),
          }),
          range: [-0.03, 1.03],
        },
        yaxis: {
          title: t("Entropy ({unit})", { unit: shown.unit }),
          range: [-0.05, 1.1].map((share) => share * extent(shown.curve.entropy)[1]),
        },
      },
    }),
    lines: (shown) => [
      {
        x: shown.curve.p,
        y: shown.curve.entropy,
        style: { color: "ink" },
        name: t("Two outcomes"),
      },
    ],
    paint: (pen, shown) => pen.handle(shown.probabilities[0], shown.pair.entropy),
    handles: (shown) => [
      {
        x: shown.probabilities[0],
        y: shown.pair.entropy,
        move: (x) =>
          setValues(store, 1, withProbability(shown.probabilities, 0, clamp(rounded(x), 0, 1))),
      },
    ],
  });
}
