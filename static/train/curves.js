// The loss and the size of its gradient, over time.

import { Chart } from "../shared/chart.js";
import { t } from "../shared/i18n.js";
import { LOSS_NAMES, lossLine } from "../shared/losses.js";
import { clamp, extent, plain } from "../shared/numbers.js";
import { curve, decadeAxis, lineKey } from "../shared/plotly.js";

const DEEPEST_DECADES = 9;
const TEST_LINE = { width: 1.25, dash: "dot" };

/** Whole powers of ten, with room below for the fall to come. @param {number[]} values */
function decadesAround(values) {
  const [low, high] = extent(values.map(Math.log10));
  const top = Math.ceil(high + 0.05);
  return [clamp(Math.floor(low), top - DEEPEST_DECADES, top - 2), top];
}

/**
 * @param {import("./player.js").Player} player @param {string} id
 * @param {{title: string, measures: string[], isLower: boolean}} view
 */
function startCurve(player, id, { title, measures, isLower }) {
  /** @param {(track: any) => import("./race.js").Frame[]} framesOf */
  const lines = (framesOf) =>
    player.race.tracks.flatMap((track) => {
      const frames = framesOf(track);
      const steps = frames.map((frame) => frame.step);
      return measures.map((measure, index) => {
        const style = { ...lossLine(track.loss), ...(index > 0 && TEST_LINE) };
        return { steps, values: frames.map((frame) => frame[measure]), style };
      });
    });
  const played = () => lines((track) => track.upTo(player.step));

  function figure() {
    const { race } = player;
    if (!race) return null;
    const keys = race.tracks.map(({ loss }) => lineKey(LOSS_NAMES[loss], lossLine(loss)));
    if (race.sample.rows > race.sample.train_rows)
      keys.push(lineKey(t("Test"), { color: "muted", ...TEST_LINE }));
    // The pen draws the curves; these unseen copies give Plotly's hover something to find.
    const hoverable = player.isPlaying
      ? []
      : played().map(({ steps, values, style }) => curve(steps, values, { ...style, opacity: 0 }));
    const range = decadesAround(lines((track) => track.frames).flatMap(({ values }) => values));
    const layout = {
      xaxis: {
        range: [0, Math.max(1, race.lastStep)],
        showticklabels: isLower,
        title: isLower ? t("Step") : "",
      },
      yaxis: { title, ...decadeAxis(...range), automargin: false },
      margin: { l: 56, r: 16, b: isLower ? 36 : 8 },
    };
    return { traces: [...(isLower ? [] : keys), ...hoverable], layout };
  }

  /** @param {import("../shared/pen.js").Pen} pen */
  function paint(pen) {
    for (const [step] of player.race.state.rateChanges)
      pen.vertical(step, { color: "edge", width: 1, opacity: 0.5 });
    const [step, rate] = player.race.state.rateChanges.at(-1) ?? [];
    if (rate && !isLower) {
      pen.text(step, pen.frame.yRange[1], t("rate {rate}", { rate: plain(rate) }), {
        dx: 4,
        dy: 9,
        anchor: "start",
        color: "muted",
      });
    }
    for (const { steps, values, style } of played()) {
      pen.line(steps, values, style);
      if (style.dash !== TEST_LINE.dash)
        pen.dot(steps.at(-1), values.at(-1), { fill: style.color, radius: 4 });
    }
  }

  const chart = new Chart(id, { figure, paint });
  let drawn = [];
  player.onChange(() => {
    const { race, isPlaying, step } = player;
    const showing = [race, isPlaying ? null : step, race?.tracks[0].reached];
    if (showing.some((part, index) => part !== drawn[index])) chart.redraw();
    drawn = showing;
    chart.repaint();
  });
}

/** @param {import("./player.js").Player} player */
export function startCurves(player) {
  startCurve(player, "loss-curves", {
    title: t("Loss"),
    measures: ["train_loss", "test_loss"],
    isLower: false,
  });
  startCurve(player, "gradient-curves", {
    title: t("Gradient size"),
    measures: ["gradient_norm"],
    isLower: true,
  });
}
