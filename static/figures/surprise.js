// The surprise of the first outcome, −log₂ p bits, against its probability.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { remembering } from "../shared/net/api.js";
import { number } from "../shared/state/schema.js";
import { slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, parseTyped, plain, rounded, shortened } from "../shared/ui/numbers.js";
import { outcomesView, setValues, withProbability } from "./parts/outcomes.js";
import { askEntropy, SOURCE } from "./parts/source.js";

/** @import { Store } from "../shared/state/store.js" */

const MAX_BITS = 7;

/** @param {Store} store @returns {number[]} */
function sharesIn(store) {
  /** @type {number[]} */
  const values = store.state.outcomes.map((/** @type {string[]} */ row) => parseTyped(row[1]));
  const total = values.reduce((sum, value) => sum + value, 0);
  return values.map((value) => value / total);
}

/** @param {Store} store @param {number} p */
const setFirst = (store, p) => setValues(store, 1, withProbability(sharesIn(store), 0, p));

export const table = { outcomes: SOURCE.outcomes };
export const page = { path: "entropy", state: { view: "information" } };
/** @type {Record<string, import("../shared/ui/fields.js").Control>} */
export const controls = {
  probability: (store, key) =>
    slider(
      t("Probability"),
      { min: 0.01, max: 1, step: 0.01 },
      {
        get: () => Number(sharesIn(store)[0].toPrecision(5)),
        set: (p) => setFirst(store, p),
        check: number(0, 1),
      },
    )(store, key),
};
export const parts = ["surprise"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const box = chartBox("surprise", t("Surprise against probability"), 15);
  element.append(box);

  const curveOf = remembering("entropy/curve");
  const view = outcomesView(element, store, table, async ({ outcomes }) => {
    const [{ probabilities, information }, curve] = await Promise.all([
      askEntropy({ outcomes, evenness: 0, unit: "bits" }),
      curveOf({ unit: "bits" }),
    ]);
    return { name: outcomes[0][0], p: probabilities[0], bits: information[0], curve };
  });

  chartOf(view, box, {
    figure: ({ name }) => ({
      traces: [],
      layout: {
        xaxis: {
          title: t("Probability p of {name}", { name: shortened(name, 12) }),
          range: [-0.03, 1.03],
        },
        yaxis: { title: t("Surprise −log₂ p (bits)"), range: [-0.5, MAX_BITS + 0.5] },
      },
    }),
    lines: ({ curve }) => [
      { x: curve.p.slice(1), y: curve.information.slice(1), style: { color: "entropy", width: 3 } },
    ],
    paint(pen, { p, bits }) {
      const y = Math.min(bits, MAX_BITS);
      pen.line([0, p, p], [y, y, 0], { color: "edge", width: 1, dash: "dot" });
      pen.handle(p, y, "entropy");
      pen.text(p, y, `−log₂ ${plain(p, digits)} = ${plain(bits, digits)}`, {
        ...(p > 0.6
          ? { anchor: "end", dy: -30 }
          : { anchor: "start", dx: 12, dy: y > 6 ? 0 : -14 }),
        weight: 650,
      });
    },
    handles: () => [{ x: null, y: null, move: (x) => setFirst(store, clamp(rounded(x), 0.01, 1)) }],
  });
}
