// The neuron's output for the chosen point, over time: the clearest view of a stall.

import { Chart, chartBox } from "../../../shared/chart/chart.js";
import { classColor } from "../../../shared/chart/classes.js";
import { t } from "../../../shared/ui/i18n.js";
import { LOSS_NAMES, lossLine, MISTAKE_DRIVEN } from "../../../shared/ui/losses.js";
import { whole } from "../../../shared/ui/numbers.js";
import { outputAxis } from "../s-curve/drawing.js";
import { racerKeys } from "./curves.js";
import { hasManyClasses, logitOf, neuronOf } from "./layer.js";
import { leaning } from "./shading.js";

/** @param {import("./stage.js").Stage} stage @param {{namesRacers?: boolean}} [options] */
export function outputOverTime({ player, points }, { namesRacers = true } = {}) {
  const box = chartBox("output-over-time", t("The neuron's output over time"), 16);

  function runs() {
    const { sample, tracks, stride } = player.onScreen;
    const chosen = Math.min(points.selected, sample.x.length - 1);
    const label = sample.y[chosen];
    const racers = tracks.map((track) => {
      const frames = track.upTo(player.step);
      const steps = frames.map(({ step }) => step);
      const logits = frames.map((frame) => logitOf(neuronOf(frame, 0), sample.x[chosen]));
      const isHard = MISTAKE_DRIVEN.includes(track.loss);
      const outputs = logits.map((z) => (isHard ? Number(z >= 0) : leaning(z)));
      const firstRight = logits.findIndex((z) => Number(z >= 0) === label);
      // A long run keeps only some of its steps, so the very step is not known.
      const crossing = firstRight > 0 && stride === 1 ? steps[firstRight] : null;
      return { loss: track.loss, steps, outputs, crossing };
    });
    return { label, racers };
  }

  /** @param {boolean} isAlone */
  function figure(isAlone) {
    const { race } = player;
    if (!race || hasManyClasses(race.sample)) return null;
    return {
      traces: isAlone || namesRacers ? racerKeys(race) : [],
      layout: {
        xaxis: { title: t("Step"), range: [0, Math.max(1, race.totalSteps)] },
        yaxis: outputAxis(t("Output")),
        margin: { l: 40, r: 16 },
      },
    };
  }

  /** @param {import("../../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    if (hasManyClasses(player.onScreen.sample)) return;
    const { label, racers } = runs();
    pen.horizontal(label, { color: classColor(label), width: 1.5 });
    const goal = t("Point {number} should give {label}", { number: points.selected + 1, label });
    for (const { loss, steps, outputs } of racers) {
      pen.line(steps, outputs, { ...lossLine(loss), width: 2.75 });
      pen.dot(steps[steps.length - 1], outputs[steps.length - 1], { fill: loss, radius: 4.5 });
    }
    const aside = { anchor: /** @type {const} */ ("end"), dx: -4, dy: 0 };
    pen.text(pen.frame.xRange[1], label ? 0.25 : 0.75, goal, {
      ...aside,
      color: label ? "yes" : "no",
    });
    for (const [index, { loss, crossing }] of racers.entries()) {
      if (crossing === null) continue;
      pen.dot(crossing, 0.5, { fill: "panel", stroke: loss, radius: 4, width: 2 });
      const text = t("step {step}", { step: whole(crossing) });
      const dy = index % 2 ? -10 : 10;
      pen.text(crossing, 0.5, text, { anchor: "start", dx: 9, dy, color: loss, weight: 650 });
    }
  }

  const summary = () =>
    runs()
      .racers.map(({ loss, crossing }) =>
        crossing === null
          ? ""
          : t("{loss} crosses 0.5 at step {step}.", { loss: LOSS_NAMES[loss], step: crossing }),
      )
      .join(" ");

  const chart = new Chart(box, { figure, paint, summary });
  /** @type {unknown} */
  let drawn = null;
  player.onChange(() => {
    if (player.race === drawn) return chart.repaint();
    drawn = player.race;
    chart.redraw();
  });
  return box;
}
