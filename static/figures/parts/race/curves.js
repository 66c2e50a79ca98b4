// The loss and the size of its gradient, over time.

import { Chart, chartBox } from "../../../shared/chart/chart.js";
import { decadeAxis, lineKey } from "../../../shared/chart/plotly.js";
import { t } from "../../../shared/ui/i18n.js";
import { LOSS_NAMES, lossLine } from "../../../shared/ui/losses.js";
import { clamp, extent, plain, reachFor } from "../../../shared/ui/numbers.js";

const DEEPEST_DECADES = 9;
const MAX_DECADE = 300;
/** @type {Partial<import("../../../shared/chart/pen.js").LineStyle>} */
const TEST_LINE = { width: 1.25, dash: "dot" };

/** On the page the curves' legend names the racers' lines everywhere. A saved picture needs its own.
 * @param {import("./race.js").Race} race */
export const racerKeys = ({ tracks }) =>
  tracks.map(({ loss }) => lineKey(LOSS_NAMES[loss], lossLine(loss)));

/** Whole powers of ten, with room below for the fall to come. @param {number[]} values */
function axisAround(values) {
  const [least, most] = extent(values);
  // A typed loss can be negative, or 0 throughout, and neither has a logarithm.
  if (least < 0 || most === 0)
    return { type: "linear", range: [-reachFor(1, [least]), reachFor(1, [Math.max(0, most)])] };
  const [low, high] = extent(values.map(Math.log10));
  const top = Math.min(MAX_DECADE, Math.ceil(high + 0.05));
  // One racer that explodes must not push the others off the chart.
  return decadeAxis(clamp(Math.floor(low), Math.min(top, 2) - DEEPEST_DECADES, top - 2), top);
}

/**
 * @param {import("./player.js").Player} player @param {HTMLElement} box
 * @param {{title: string, measures: ("train_loss" | "test_loss" | "gradient_norm")[], isLower: boolean, hasSteps: boolean}} view
 */
function curves(player, box, { title, measures, isLower, hasSteps }) {
  // The page stacks the two charts, under a legend of its own.
  const hasLegend = !isLower && hasSteps;
  /** @param {number} until @returns {import("../../../shared/chart/chart.js").Line[]} */
  const linesTo = (until) =>
    player.onScreen.tracks.flatMap((track) => {
      const frames = track.upTo(until);
      return measures.map((measure, index) => ({
        x: frames.map((frame) => frame.step),
        y: frames.map((frame) => frame[measure] ?? Number.NaN),
        style: { ...lossLine(track.loss), ...(index > 0 && TEST_LINE) },
        title: index ? `${LOSS_NAMES[track.loss]} (${t("Test")})` : LOSS_NAMES[track.loss],
        name: !hasLegend || index > 0 ? undefined : LOSS_NAMES[track.loss],
      }));
    });
  /** The axis that the frames fetched so far need. */
  const heights = () => axisAround(linesTo(Infinity).flatMap(({ y }) => y));

  function figure() {
    const { race } = player;
    if (!race) return null;
    const hasTest = hasLegend && race.sample.rows > race.sample.train_rows;
    const penalty = isLower ? "" : race.penalties.join(" + ");
    const layout = {
      xaxis: {
        range: [0, Math.max(1, race.lastStep)],
        showticklabels: hasSteps,
        title: t("Step"),
      },
      yaxis: {
        title: penalty ? t("Loss (+ {penalty})", { penalty }) : title,
        ...heights(),
        automargin: false,
      },
      margin: { l: 56, r: 16, b: hasSteps ? 36 : 8 },
    };
    return {
      traces: hasTest ? [lineKey(t("Test"), { color: "muted", ...TEST_LINE })] : [],
      layout,
    };
  }

  /** @param {import("../../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    for (const [step] of player.onScreen.rateChanges)
      pen.vertical(step, { color: "edge", width: 1, opacity: 0.5 });
    const [step, rate] = player.onScreen.rateChanges.at(-1) ?? [0, 0];
    if (rate && !isLower) {
      pen.text(step, pen.frame.yRange[1], t("rate {rate}", { rate: plain(rate) }), {
        dx: 4,
        dy: 9,
        anchor: "start",
        color: "muted",
      });
    }
    for (const track of player.onScreen.tracks) {
      const frame = track.at(player.step);
      const value = frame[measures[0]] ?? Number.NaN;
      // 0 is below any logarithmic axis, so it is marked on the edge.
      const height = value || Math.max(value, pen.frame.yRange[0]);
      pen.dot(frame.step, height, { fill: track.loss, radius: 4 });
      if (value === 0) pen.text(frame.step, height, "0", { dx: -9, dy: -7, color: track.loss });
    }
  }

  const chart = new Chart(box, { figure, paint, lines: () => linesTo(player.step) });
  /** @type {{reached: number, race: unknown, axes: string}} */
  let drawn = { reached: -1, race: null, axes: "" };
  player.onChange(() => {
    const { race } = player;
    if (!race) return;
    const { reached } = race.tracks[0];
    if (race !== drawn.race || reached !== drawn.reached) {
      const axes = String([
        JSON.stringify(heights()),
        race.lastStep,
        race.penalties,
        race.sample.train_rows,
        race.tracks.map(({ loss }) => loss),
      ]);
      if (axes !== drawn.axes) chart.redraw();
      drawn = { race, reached, axes };
    }
    if (player.isPlaying) chart.repaint();
    else chart.update();
  });
  return box;
}

/** @param {import("./stage.js").Stage} stage @param {boolean} [hasSteps] false above a chart that numbers them */
export const lossCurves = ({ player }, hasSteps = true) =>
  curves(player, chartBox("loss-curves", t("Loss over time"), 16), {
    title: t("Loss"),
    measures: ["train_loss", "test_loss"],
    isLower: false,
    hasSteps,
  });

/** @type {import("./stage.js").Picture} */
export const gradientCurves = ({ player }) =>
  curves(player, chartBox("gradient-curves", t("Gradient size over time"), 16), {
    title: t("Gradient"),
    measures: ["gradient_norm"],
    isLower: true,
    hasSteps: true,
  });
