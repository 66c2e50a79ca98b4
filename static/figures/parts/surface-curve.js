// The S-curve that a point of a surface stands for, through examples that can be dragged.

import { Chart } from "../../shared/chart/chart.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, evenly, plain, reachFor, rounded } from "../../shared/ui/numbers.js";
import { limited } from "./logits.js";
import { heightAt } from "./s-curve/drawing.js";

const CURVE_POINTS = 160;

/**
 * @param {HTMLElement} box @param {import("../../shared/state/store.js").StoreOf<typeof import("./one-input.js").table>} store
 * @param {string} loss @param {() => number[] | undefined} parametersOf the weight and the bias
 * @param {() => void} released
 */
export function curveChart(box, store, loss, parametersOf, released) {
  const chart = new Chart(box, {
    released,
    summary() {
      const [weight, bias] = (parametersOf() ?? []).map((value) => plain(value, 3));
      return weight
        ? t("The curve has the weight {weight} and the bias {bias}.", { weight, bias })
        : "";
    },
    figure() {
      const reach =
        1.08 *
        reachFor(
          3,
          store.state.data.map(([input]) => input),
        );
      const xaxis = {
        title: t("Input x"),
        range: [-reach, reach],
        showgrid: false,
        zeroline: false,
      };
      const yaxis = {
        title: t("Output"),
        range: [-0.16, 1.16],
        tickvals: [0, 0.5, 1],
        zeroline: false,
      };
      return { traces: [], layout: { xaxis, yaxis, margin: { l: 42, r: 6, t: 2, b: 34 } } };
    },
    paint(pen) {
      const { data } = store.state;
      const parameters = parametersOf();
      if (parameters) {
        const [weight, bias] = parameters;
        const output = (/** @type {number} */ x) => heightAt({ weight, bias }, x);
        for (const [x, label] of data)
          pen.line([x, x], [label, output(x)], { color: loss, width: 1.25, opacity: 0.55 });
        const xs = evenly(...pen.frame.xRange, CURVE_POINTS);
        pen.line(xs, xs.map(output), { color: loss, width: 3 });
      }
      for (const [x, label] of data) pen.handle(x, label, label < 0.5 ? "no-fill" : "yes");
    },
    handles: () =>
      store.state.data.map(([x, y], row) => ({
        x,
        y,
        move(input, label) {
          const data = store.state.data.with(row, [
            limited(rounded(input)),
            clamp(rounded(label), 0, 1),
          ]);
          store.set({ data });
        },
      })),
  });
  store.watch(["data"], () => chart.update());
  return chart;
}
