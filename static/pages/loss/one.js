// One example: each loss, its gradient and the chain rule.

import { Chart } from "../../shared/chart/chart.js";
import { post, remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES, lossLine } from "../../shared/ui/losses.js";
import { clamp, evenly, plain, precise, reachFor, rounded } from "../../shared/ui/numbers.js";
import { chainSlots } from "./chain.js";
import { LARGEST } from "./state.js";
import { exampleStory } from "./stories.js";

const CURVE_POINTS = 161;
const HIGHEST_DEFAULT_LOSS = 4;

/** The value on the horizontal axis, and how it makes the logit. @param {import("../../shared/state/store.js").State} state */
function axisOf({ against, logit, weight, input, bias }) {
  const byWeight = against === "weight";
  const [at, factor, offset] = byWeight ? [weight, input, bias] : [logit, 1, 0];
  const title = byWeight ? t("Weight w") : t("Logit x");
  return { at, factor, offset, title, reach: reachFor(byWeight ? 4 : 10, [at]) };
}

/** @param {import("../../shared/state/store.js").Store} store */
export function startOne(store) {
  const curvesOf = remembering("loss");
  let shown = null;

  new View(store, {
    tabs: ["one"],
    keys: ["against", "logit", "label", "weight", "input", "bias"],
    async ask(state) {
      const axis = axisOf(state);
      const { at, factor, offset, reach } = axis;
      const positions = evenly(-reach, reach, CURVE_POINTS);
      const logit = factor * at + offset;
      const [parts, curves] = await Promise.all([
        post("loss/parts", { logits: [logit], labels: [state.label], inputs: [factor] }),
        curvesOf({
          logits: positions.map((position) => factor * position + offset),
          labels: positions.map(() => state.label),
        }),
      ]);
      return { axis, logit, positions, parts, curves };
    },
    show(reply, { label }) {
      shown = reply;
      const { axis, logit, parts } = reply;
      const slots = {
        x: plain(logit, 12),
        output: precise(parts.probabilities[0], 6),
        oneStory: exampleStory(parts, label),
        ...chainSlots(parts, COMPARED_LOSSES, axis.factor),
      };
      for (const loss of COMPARED_LOSSES)
        slots[`${loss}.value`] = precise(parts[loss].values[0], 6);
      fillSlots(slots);
      for (const chart of charts) chart.update();
    },
  });

  /** @param {number} x */
  const move = (x) => store.set({ [store.state.against]: clamp(rounded(x), -LARGEST, LARGEST) });

  /** @param {string} id @param {string} measure @param {() => Record<string, any>} yaxis */
  function chartOf(id, measure, yaxis) {
    const read = (/** @type {any} */ reply, /** @type {string} */ loss) =>
      reply[loss][measure].map(
        (value) => value * (measure === "gradients" ? shown.axis.factor : 1),
      );
    return new Chart(id, {
      figure: () =>
        shown && {
          traces: [],
          layout: {
            xaxis: { title: shown.axis.title, range: [-shown.axis.reach, shown.axis.reach] },
            yaxis: yaxis(),
          },
        },
      lines: () =>
        COMPARED_LOSSES.map((loss) => ({
          x: shown.positions,
          y: read(shown.curves, loss),
          style: lossLine(loss),
          name: LOSS_NAMES[loss],
        })),
      paint(pen) {
        const at = clamp(shown.axis.at, ...pen.frame.xRange);
        pen.vertical(at, { color: "edge", width: 1, dash: "dot" });
        for (const loss of COMPARED_LOSSES) {
          const [value] = read(shown.parts, loss);
          const rise = (shown.axis.reach / 6) * shown.axis.factor * shown.parts[loss].gradients[0];
          const ends = [at - shown.axis.reach / 6, at + shown.axis.reach / 6];
          if (measure === "values")
            pen.line(ends, [value - rise, value + rise], { color: loss, width: 6, opacity: 0.25 });
          pen.handle(at, Math.min(value, pen.frame.yRange[1]), loss);
        }
      },
      handles: () => [{ x: null, y: null, move }],
    });
  }

  const charts = [
    chartOf("values", "values", () => {
      const top = reachFor(HIGHEST_DEFAULT_LOSS, [1.1 * shown.parts.cross_entropy.values[0]]);
      return { title: t("Loss"), range: [-0.05 * top, top] };
    }),
    chartOf("gradients", "gradients", () => {
      const reach = 1.12 * (Math.abs(shown.axis.factor) || 1);
      return { title: t("Gradient"), range: [-reach, reach] };
    }),
  ];
}
