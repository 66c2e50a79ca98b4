// One example, whose logit is either given or made from a weight, an input and a bias.

import { chartOf } from "../../shared/chart/chart.js";
import { post, remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { number, oneOf } from "../../shared/state/schema.js";
import { choices, slider } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, lossLine } from "../../shared/ui/losses.js";
import { clamp, evenly, extent, reachFor, rounded } from "../../shared/ui/numbers.js";
import { partOf } from "./by-loss.js";
import * as chosen from "./chosen-losses.js";
import { limited, moderate } from "./logits.js";

/** @import { StateOf, StoreOf, Table } from "../../shared/state/store.js" */

const CURVE_POINTS = 161;

export const anyLogit = number(-Infinity, Infinity);
export const anyLabel = number(0, 1);

/** @satisfies {Table} */
export const table = {
  against: ["logit", oneOf("logit", "weight")],
  logit: [-5, anyLogit],
  label: [1, anyLabel],
  weight: [-1.5, moderate],
  input: [3, moderate],
  bias: [0, moderate],
  ...chosen.table,
};
export const page = { path: "loss", state: { view: "one" } };
export const controls = {
  against: choices(t("Plot against"), [
    ["logit", t("Against the logit")],
    ["weight", t("Against the weight")],
  ]),
  logit: slider(t("Logit z"), { min: -10, max: 10, step: 0.05 }),
  weight: slider(t("Weight w"), { min: -4, max: 4, step: 0.02 }),
  input: slider(t("Input x"), { min: -5, max: 5, step: 0.1 }),
  bias: slider(t("Bias b"), { min: -5, max: 5, step: 0.1 }),
  label: slider(t("Label y"), { min: 0, max: 1, step: 0.01 }),
  ...chosen.controls,
};

/** The value on the horizontal axis, and how it makes the logit. @param {StateOf<typeof table>} state */
function axisOf({ against, logit, weight, input, bias }) {
  const byWeight = against === "weight";
  const [at, factor, offset] = byWeight ? [weight, input, bias] : [logit, 1, 0];
  const title = byWeight ? t("Weight w") : t("Logit z");
  return { at, factor, offset, title, reach: reachFor(byWeight ? 4 : 10, [at]) };
}

/** @param {StateOf<typeof table>} state */
export async function askExample(state) {
  const axis = axisOf(state);
  const logit = axis.factor * axis.at + axis.offset;
  const body = { logits: [logit], labels: [state.label], inputs: [axis.factor] };
  return {
    ...axis,
    logit,
    parts: await post("loss/parts", { ...body, losses: chosen.requested(state) }),
  };
}

/**
 * Each loss's curve, with the example as a point to drag along it.
 * @param {HTMLElement} element @param {HTMLElement} box @param {StoreOf<typeof table>} store
 * @param {"values" | "gradients"} measure
 * @param {(example: Awaited<ReturnType<typeof askExample>>, heights: number[], lowest: number) => {title: string, range: number[]}} yaxisOf
 *   is also given the example's height on each curve, and the lowest point of them all
 */
export function drawCurves(element, box, store, measure, yaxisOf) {
  element.append(box);
  const curvesOf = remembering("loss");
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    async ask(state) {
      const { factor, offset, reach } = axisOf(state);
      const positions = evenly(-reach, reach, CURVE_POINTS);
      const [example, curves] = await Promise.all([
        askExample(state),
        curvesOf({
          logits: positions.map((position) => factor * position + offset),
          labels: positions.map(() => state.label),
          losses: chosen.requested(state),
        }),
      ]);
      return { ...example, positions, curves, scale: measure === "gradients" ? factor : 1 };
    },
    show() {},
  });

  /** @param {import("../../shared/net/api.js").ReplyOf<"loss">} reply */
  const measured = (reply) =>
    chosen.lossesIn(reply).flatMap((loss) => partOf(reply, loss)[measure]);
  chartOf(view, box, {
    figure: (example) => ({
      traces: [],
      layout: {
        xaxis: { title: example.title, range: [-example.reach, example.reach] },
        yaxis: yaxisOf(example, measured(example.parts), extent(measured(example.curves))[0]),
      },
    }),
    lines: ({ positions, curves, scale }) =>
      chosen.lossesIn(curves).map((loss) => ({
        x: positions,
        y: partOf(curves, loss)[measure].map((value) => scale * value),
        style: lossLine(loss),
        name: LOSS_NAMES[loss],
      })),
    paint(pen, { at, reach, factor, scale, parts }) {
      const x = clamp(at, pen.frame.xRange[0], pen.frame.xRange[1]);
      const run = reach / 6;
      pen.vertical(x, { color: "edge", width: 1, dash: "dot" });
      for (const loss of chosen.lossesIn(parts)) {
        const part = partOf(parts, loss);
        const [y, rise] = [scale * part[measure][0], run * factor * part.gradients[0]];
        if (measure === "values")
          pen.line([x - run, x + run], [y - rise, y + rise], {
            color: loss,
            width: 6,
            opacity: 0.25,
          });
        pen.handle(x, clamp(y, ...pen.frame.yRange), loss);
      }
    },
    handles: () => [
      { x: null, y: null, move: (x) => store.set({ [store.state.against]: limited(rounded(x)) }) },
    ],
  });
}
