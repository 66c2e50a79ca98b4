// Distributions as bars that can be dragged.

import { chartOf } from "../../shared/chart/chart.js";
import { asText, markKey } from "../../shared/chart/plotly.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, extent, precise, roundUp, shortened } from "../../shared/ui/numbers.js";
import { setValues, withProbability } from "./outcomes.js";

const MAX_NAMED = 48;
export const MAX_LABELLED = 10;

/** @param {string[][]} outcomes */
export function outcomeAxis(outcomes) {
  const names = {
    tickvals: outcomes.map((_, index) => index + 1),
    ticktext: outcomes.map(([name]) => asText(shortened(name, 12))),
  };
  const range = [0.4, outcomes.length + 0.6];
  return {
    title: t("Outcome"),
    range,
    showgrid: false,
    zeroline: false,
    ...(outcomes.length <= MAX_NAMED && names),
  };
}

/**
 * @template {{outcomes: string[][], sides: number[][]}} Reply `sides` holds P, and Q if there is one
 * @param {import("../../shared/net/view.js").View<Reply, any>} view @param {HTMLElement} box
 * @param {import("../../shared/state/store.js").Store} store
 */
export function distributionBars(view, box, store) {
  const colors = ["truth", "cross_entropy"];
  /** @param {number} index @param {number} side @param {number[][]} sides */
  const centre = (index, side, sides) => index + 0.62 + (0.76 / sides.length) * (side + 0.5);

  /** @param {Reply} reply */
  function figure({ outcomes, sides }) {
    const top = sides[0].length <= 4 ? 1 : Math.min(1, roundUp(1.25 * extent(sides.flat())[1]));
    const keys =
      sides.length > 1
        ? [markKey(t("P, the truth"), colors[0]), markKey(t("Q, the estimate"), colors[1])]
        : [];
    return {
      traces: keys,
      layout: {
        xaxis: outcomeAxis(outcomes),
        yaxis: { title: t("Probability"), range: [-0.05 * top, 1.16 * top] },
      },
    };
  }

  /** @param {import("../../shared/chart/pen.js").Pen} pen @param {Reply} reply */
  function paint(pen, { sides }) {
    const width = 0.76 / sides.length;
    /** @type {Parameters<typeof pen.labels>[0]} */
    const labels = [];
    sides.forEach((probabilities, side) => {
      probabilities.forEach((p, index) => {
        const x = centre(index, side, sides);
        pen.rect(x - width / 2, 0, x + width / 2, p, {
          fill: colors[side],
          stroke: probabilities.length > MAX_NAMED ? colors[side] : undefined,
          width: 0.6,
        });
        if (probabilities.length > MAX_LABELLED) return;
        pen.handle(x, p);
        labels.push({ x, y: p, text: precise(p, 3), dy: -17 });
      });
    });
    pen.labels(labels);
  }

  /** @param {Reply} reply */
  function handles({ sides }) {
    return sides.flatMap((probabilities, side) =>
      probabilities.map((p, index) => ({
        x: centre(index, side, sides),
        y: p,
        reach: 22,
        // Only a drag changes a bar.
        click() {},
        move(/** @type {number} */ _x, /** @type {number} */ y) {
          const wanted = Number(clamp(y, 0, 1).toPrecision(2));
          setValues(store, side + 1, withProbability(probabilities, index, wanted));
        },
      })),
    );
  }

  return chartOf(view, box, { figure, paint, handles });
}
