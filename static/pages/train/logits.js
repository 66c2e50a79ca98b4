// Histograms of each class's logits, for data that a plane cannot show whole.

import { hasManyClasses, logitOf, neuronOf } from "../../figures/parts/race/layer.js";
import { Chart, chartBox } from "../../shared/chart/chart.js";
import { classColor } from "../../shared/chart/classes.js";
import { markKey } from "../../shared/chart/plotly.js";
import { classNames, isDrawable } from "../../shared/state/dataset.js";
import { byId } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, fixed } from "../../shared/ui/numbers.js";

const REACH = 12;
const BINS = 48;

/** @type {import("../../figures/parts/race/stage.js").Picture} */
export function logits({ player, points }) {
  const box = chartBox("logits", t("Logits of each class"), 9.5);
  const keys = () =>
    classNames(player.onScreen.sample.classes).map((name, label) =>
      markKey(name, classColor(label)),
    );
  const figure = (/** @type {boolean} */ isAlone) => ({
    traces: isAlone ? keys() : [],
    layout: {
      xaxis: { title: t("Logit (the end bars include all values beyond)"), range: [-REACH, REACH] },
      yaxis: {
        title: t("Share of class"),
        range: [0, 1],
        tickvals: [0, 0.1 ** 0.5, 0.5 ** 0.5, 1],
        ticktext: ["0", "10%", "50%", "100%"],
      },
      margin: { l: 40 },
    },
  });

  /** @param {import("../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    if (hasManyClasses(player.onScreen.sample)) return;
    const { x, y } = player.onScreen.sample;
    const frame = neuronOf(player.focused, 0);
    const width = (2 * REACH) / BINS;
    const counts = [0, 1].map(() => new Array(BINS).fill(0));
    x.forEach((row, index) => {
      counts[y[index]][clamp(Math.floor((logitOf(frame, row) + REACH) / width), 0, BINS - 1)] += 1;
    });
    counts.forEach((bins, label) => {
      const total = bins.reduce((a, b) => a + b);
      bins.forEach((count, bin) => {
        const left = bin * width - REACH;
        // A square-root scale keeps both a spike and a thin tail in view.
        const height = Math.sqrt(count / total);
        if (count)
          pen.rect(left, 0, left + 0.9 * width, height, {
            fill: label ? "yes" : "no-fill",
            opacity: 0.65,
          });
      });
    });
    pen.vertical(0, { color: "ink", width: 1 });
  }

  function summary() {
    const { x, y } = player.onScreen.sample;
    const [no, yes] = [0, 1].map((label) => {
      const values = x
        .filter((_, at) => y[at] === label)
        .map((row) => logitOf(neuronOf(player.focused, 0), row));
      return fixed(values.length ? values.reduce((a, b) => a + b) / values.length : null, 1);
    });
    return t("The mean logit is {yes} for yes rows and {no} for no rows.", { yes, no });
  }

  box.hidden = true;
  const chart = new Chart(box, { figure, paint, summary });
  player.onChange(() => {
    const { race } = player;
    const isFlat =
      !race || isDrawable(race.state) || hasManyClasses(race.sample) || points.areOnCurve;
    box.hidden = isFlat || !byId("download").hidden;
    if (!isFlat) chart.repaint();
  });
  return box;
}
