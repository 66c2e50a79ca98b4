// What the charts along the logit share: the question to the engine, the axis and its shading.

import { chartOf } from "../../shared/chart/chart.js";
import { post, remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { number } from "../../shared/state/schema.js";
import { slider } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, evenly, reachFor, rounded } from "../../shared/ui/numbers.js";

/** @import { Pen } from "../../shared/chart/pen.js" */
/** @import { StoreOf, Table } from "../../shared/state/store.js" */
/** @typedef {Awaited<ReturnType<typeof askPoint>>} Point */

// Beyond this the output is within 1% of 0 or 1.
const SATURATION = Math.log(99);

/** @satisfies {Table} */
export const table = { logit: [0.5, number(-Infinity, Infinity)] };
export const page = { path: "sigmoid", state: {} };
export const controls = { logit: slider(t("Logit z"), { min: -10, max: 10, step: 0.05 }) };

/** @param {{logit: number}} state */
export async function askPoint({ logit }) {
  const [at, { region }] = await Promise.all([
    post("sigmoid", { logits: [logit, -logit] }),
    post("sigmoid/neuron", { input: logit }),
  ]);
  const [[p, q], [slope], [odds, inverse]] = [at.probabilities, at.derivatives, at.odds];
  return { logit, region, p, q, slope, odds, inverse };
}

/** @param {Pen} pen @param {number} reach */
function shadeSaturation(pen, reach) {
  const [bottom, top] = pen.frame.yRange;
  for (const side of [-1, 1]) {
    pen.rect(side * SATURATION, bottom, side * 2 * reach, top, { fill: "plateau", opacity: 0.13 });
    pen.text((side * (SATURATION + reach)) / 2, 0.42 * top, t("saturated"), { color: "muted" });
  }
}

/**
 * @param {HTMLElement} element @param {HTMLElement} box @param {StoreOf<typeof table>} store
 * @param {object} look
 * @param {"probabilities" | "derivatives"} look.values @param {{title: string, range: number[]}} look.yaxis
 * @param {(pen: Pen, x: number, point: Point) => void} look.mark @param {(point: Point) => void} [look.show]
 */
export function drawAlongLogit(element, box, store, { values, yaxis, mark, show }) {
  const curveOf = remembering("sigmoid");
  const view = new View(store, {
    within: element,
    keys: ["logit"],
    async ask(state) {
      const reach = reachFor(10, [state.logit]);
      const logits = [-reach, ...evenly(-10, 10, 161), reach];
      const [curve, point] = await Promise.all([curveOf({ logits }), askPoint(state)]);
      return { reach, logits, curve, point };
    },
    show: ({ point }) => show?.(point),
  });
  chartOf(view, box, {
    figure: ({ reach }) => ({
      traces: [],
      layout: { xaxis: { title: t("Logit z"), range: [-reach, reach] }, yaxis, margin: { l: 58 } },
    }),
    underlay: (pen, { reach }) => shadeSaturation(pen, reach),
    lines: ({ logits, curve }) => [
      { x: logits, y: curve[values], style: { color: "ink", width: 2.5 } },
    ],
    paint: (pen, { point }) => mark(pen, clamp(point.logit, ...pen.frame.xRange), point),
    handles: () => [{ x: null, y: null, move: (x) => store.set({ logit: rounded(x) }) }],
  });
}
