// −ln p against p, the probability given to the right answer, with MSE's (1 − p)² beside it.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { post, remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { flag, number } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { slider, tick } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { lossLine } from "../shared/ui/losses.js";
import { clamp, evenly, plain, precise, reachFor, rounded } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";

export { page } from "./parts/one-example.js";
/** @satisfies {import("../shared/state/store.js").Table} */
export const table = { chance: [0.1, number(0, 1)], withMse: [false, flag] };
export const controls = {
  chance: slider(t("Probability p"), { min: 0.01, max: 1, step: 0.01 }),
  withMse: tick(t("Show MSE too")),
};
export const parts = ["log-loss"];

// Closer together near 0, where the curve is steep.
const CHANCES = evenly(0.02, 1, 120).map((root) => root * root);
/** @type {Record<string, string>} */
const FORMULAS = { cross_entropy: "−ln p", mse: "(1 − p)²" };

/** @param {number[]} chances */
const bodyOf = (chances) => ({
  // Browsers differ in a logarithm's last digit, and a site ships replies only to exact requests.
  logits: chances.map((p) => Number(Math.log(p / (1 - p)).toPrecision(12))),
  labels: chances.map(() => 1),
});

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("log-loss", t("The loss by the probability given to the right answer"), 17);
  const story = html("p", { class: "story" });
  element.append(box, story);
  const curvesOf = remembering("loss");
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    async ask({ chance, withMse }) {
      const [curves, point] = await Promise.all([
        curvesOf(bodyOf(CHANCES)),
        post("loss", bodyOf([chance])),
      ]);
      const losses = withMse ? ["cross_entropy", "mse"] : ["cross_entropy"];
      return { curves, chance, losses, costs: losses.map((loss) => partOf(point, loss).values[0]) };
    },
    show({ chance, costs }, { withMse }) {
      const values = {
        p: plain(chance),
        cost: precise(costs[0], 3),
        squared: precise(costs[1] ?? 0, 3),
      };
      const sentences = [
        t(
          "Giving the right answer {p} costs {cost} nats. Each halving of p adds 0.693, without end.",
          values,
        ),
        withMse ? t("MSE charges {squared}, and never more than 1.", values) : "",
      ];
      setText(story, sentences.join(" "));
    },
  });
  chartOf(view, box, {
    figure({ costs }) {
      const top = reachFor(5, costs);
      const xaxis = { title: t("Probability p given to the right answer"), range: [-0.02, 1.02] };
      return {
        traces: [],
        layout: { xaxis, yaxis: { title: t("Loss"), range: [-0.05 * top, top] } },
      };
    },
    lines: ({ curves, losses }) =>
      losses.map((loss) => ({
        x: CHANCES,
        y: partOf(curves, loss).values,
        style: { ...lossLine(loss), width: 3 },
        name: FORMULAS[loss],
      })),
    paint(pen, { chance, losses, costs }) {
      losses.forEach((loss, at) => {
        const y = Math.min(costs[at], 0.96 * pen.frame.yRange[1]);
        pen.line([0, chance, chance], [y, y, 0], { color: loss, width: 1, dash: "dot" });
        pen.handle(chance, y, loss);
        // Near 1 the curves meet, and there is room for one number.
        if (at === 0 || chance < 0.5)
          pen.text(chance, y, precise(costs[at], 3), {
            dx: chance > 0.9 ? -18 : 28,
            dy: y > 0.85 * pen.frame.yRange[1] ? 4 : -14,
            color: loss,
            weight: 650,
          });
      });
    },
    handles: () => [
      { x: null, y: null, move: (x) => store.set({ chance: clamp(rounded(x, 3), 0.007, 1) }) },
    ],
  });
}
