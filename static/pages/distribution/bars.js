// Distributions as bars that can be dragged.

import { Chart } from "../../shared/chart/chart.js";
import { asText, markKey } from "../../shared/chart/plotly.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, extent, precise, roundUp, shortened } from "../../shared/ui/numbers.js";
import { withProbability } from "./outcomes.js";

const MOST_NAMED = 48;
export const MOST_LABELLED = 10;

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
    ...(outcomes.length <= MOST_NAMED && names),
  };
}

/**
 * @param {import("./editor.js").Editor} editor
 * @param {() => {outcomes: string[][], sides: number[][]} | null} shownOf `sides` holds the probabilities of P, and of Q if there is one
 */
export function distributionBars(editor, shownOf) {
  const colors = ["truth", "cross_entropy"];
  const width = 0.76 / editor.sides.length;
  const centre = (/** @type {number} */ index, /** @type {number} */ side) =>
    index + 0.62 + width * (side + 0.5);

  function figure() {
    if (!shownOf()) return null;
    const { outcomes, sides } = shownOf();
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

  /** @param {import("../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    const labels = [];
    shownOf().sides.forEach((probabilities, side) => {
      probabilities.forEach((p, index) => {
        const x = centre(index, side);
        pen.rect(x - width / 2, 0, x + width / 2, p, {
          fill: colors[side],
          stroke: probabilities.length > MOST_NAMED ? colors[side] : null,
          width: 0.6,
        });
        if (probabilities.length > MOST_LABELLED) return;
        pen.handle(x, p);
        labels.push({ x, y: p, text: precise(p, 3), dy: -17 });
      });
    });
    pen.labels(labels);
  }

  function handles() {
    return shownOf().sides.flatMap((probabilities, side) =>
      probabilities.map((p, index) => ({
        x: centre(index, side),
        y: p,
        reach: 22,
        // Only a drag changes a bar.
        click() {},
        move(/** @type {number} */ _x, /** @type {number} */ y) {
          const wanted = Number(clamp(y, 0, 1).toPrecision(2));
          editor.setValues(side + 1, withProbability(probabilities, index, wanted));
        },
      })),
    );
  }

  return new Chart("bars", { figure, paint, handles });
}
