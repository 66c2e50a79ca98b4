// The decision plane: points, shading and boundaries. With one input, it is the S-curve through them.

import { Chart, chartBox } from "../../../shared/chart/chart.js";
import { classColor, classShape, MAX_DRAWN_CLASSES } from "../../../shared/chart/classes.js";
import { markKey } from "../../../shared/chart/plotly.js";
import {
  classNames,
  hasTwoCoordinates,
  isDrawable,
  productsOf,
} from "../../../shared/state/dataset.js";
import { t } from "../../../shared/ui/i18n.js";
import { lossLine, MISTAKE_DRIVEN } from "../../../shared/ui/losses.js";
import { extent, rounded, roundUp, whole } from "../../../shared/ui/numbers.js";
import { outputAxis, paintChances, paintCurve, paintPoint, paintStem } from "../s-curve/drawing.js";
import { racerKeys } from "./curves.js";
import { hasManyClasses, logitOf, neuronOf, neuronsOf } from "./layer.js";
import { labelOfTool } from "./points.js";
import { exactShare } from "./rounding.js";
import { HINGE, showsMargin } from "./rule.js";
import { boundaries, scratchCanvas, shade } from "./shading.js";

const MIN_REACH = 6;
// With more points than this, stems would hide the curve.
const MAX_STEMS = 40;

/**
 * @param {import("./stage.js").Stage} stage
 * @param {{namesRacers?: boolean, isRinged?: () => boolean}} [options] whether its legend names the
 *   racers' lines, and whether a ring marks the chosen point
 */
export function plane({ player, points, pulls }, { namesRacers = true, isRinged } = {}) {
  const { store } = player;
  const box = chartBox("plane", t("Decision plane"), 20);
  const scratch = scratchCanvas();
  /** @type {unknown[]} */
  let drawn = [];
  /** @type {number[]} */
  let means = [];
  let stillKey = {};

  /** The two columns on show; the second is null if there is only one. @returns {[number, number | null]} */
  function columns() {
    const count = points.all[0].length - 2;
    const chosen = isDrawable(player.onScreen.state)
      ? [0, 1]
      : [store.state.across, store.state.up];
    const [across, up] = chosen.map((column) => Math.min(column, count - 1));
    return [across, count === 1 ? null : up];
  }

  /** @returns {(point: number[]) => [number, number]} */
  function placer() {
    const [across, up] = columns();
    if (points.areOnCurve) return ([label, , x]) => [x, label];
    return (point) => [point[2 + across], up === null ? 0 : point[2 + up]];
  }

  /** Columns that are not on show stay at their means. @param {import("./layer.js").Neuron} neuron */
  function fieldOf(neuron) {
    const [across, up] = columns();
    const { weights } = neuron;
    const [wx, wy] = [weights[across], up === null || up === across ? 0 : (weights[up] ?? 0)];
    const products = productsOf(player.onScreen.state);
    const hidden = means.map((mean, column) => (column === across || column === up ? 0 : mean));
    const offset = isDrawable(player.onScreen.state) ? neuron.bias : logitOf(neuron, hidden);
    const byDegreeInY = [0, 0, 0];
    for (const [index, [a, b]] of products.entries()) byDegreeInY[a + b] += weights[2 + index];
    const [xx, xy, yy] = byDegreeInY;
    return (/** @type {number} */ x, /** @type {number} */ y) =>
      offset + x * (wx + xx * x + xy * y) + y * (wy + yy * y);
  }

  /** One for each class. A single neuron's logit is that of yes, against 0 for no. @param {import("./race.js").Frame} frame */
  function fieldsOf(frame) {
    const neurons = neuronsOf(frame);
    if (neurons.length === 1)
      neurons.unshift({ weights: neurons[0].weights.map(() => 0), bias: 0 });
    return neurons.map(fieldOf);
  }

  /** @param {number | null} column @returns {Record<string, unknown>} */
  function axis(column) {
    if (column === null && points.areOnCurve) return outputAxis(t("Output"));
    if (column === null) return { range: [-1, 1], visible: false };
    const [low, high] = extent(points.all.map((point) => point[2 + column]));
    const title = player.onScreen.sample.features[column];
    const reach = roundUp(Math.max(MIN_REACH, -low, high));
    const margin = 0.05 * (high - low || 1);
    return {
      title,
      range: isDrawable(player.onScreen.state) ? [-reach, reach] : [low - margin, high + margin],
    };
  }

  /** @param {boolean} [isAlone] */
  function figure(isAlone) {
    if (!player.race || player.onScreen.sample.classes.length > MAX_DRAWN_CLASSES) return null;
    const { sample, state } = player.onScreen;
    const keys = classNames(sample.classes).map((name, index) =>
      markKey(name, classColor(index), classShape(index)),
    );
    const [xaxis, yaxis] = columns().map(axis);
    // Upright grid lines would look like stems.
    if (points.areOnCurve) xaxis.showgrid = false;
    const notes = [
      sample.rows > sample.x.length &&
        t("{shown} of {rows} rows", { shown: whole(sample.x.length), rows: whole(sample.rows) }),
      !isDrawable(state) && sample.features.length > 2 && t("other columns at their means"),
    ].filter(Boolean);
    if (notes.length) xaxis.subtitle = notes.join("; ");
    // Both coordinates have one unit, so a circle must look round.
    // Plotly shrinks the plot for that; left to widen the ranges, it widens them at every resize.
    if (hasTwoCoordinates(state)) {
      Object.assign(xaxis, { constrain: "domain", automargin: false });
      Object.assign(yaxis, { constrain: "domain", scaleanchor: "x" });
    }
    const traces = [
      ...(hasManyClasses(sample) ? keys : keys.reverse()),
      ...((points.areOnCurve || namesRacers) && sample.rows === sample.train_rows
        ? []
        : [markKey(t("Test point"), "muted", "circle-open")]),
      ...(isAlone || namesRacers ? racerKeys(player.onScreen) : []),
    ];
    return { traces, layout: { xaxis, yaxis, margin: { l: 40 } } };
  }

  /** @param {import("./race.js").Race["tracks"][number]} track */
  function curveOf(track) {
    const { weights, bias } = neuronOf(track.at(player.step), 0);
    return { weight: weights[0], bias, isHard: MISTAKE_DRIVEN.includes(track.loss) };
  }

  /** @param {import("../../../shared/chart/pen.js").Pen} pen */
  function paintCurves(pen) {
    const focused = curveOf(player.onScreen.shown(store.state.focus));
    paintChances(pen, focused);
    if (points.all.length <= MAX_STEMS)
      for (const [label, , x] of points.all) paintStem(pen, focused, x, label, 1.5);
    for (const track of player.onScreen.tracks)
      paintCurve(pen, curveOf(track), { ...lossLine(track.loss), width: 3.25, halo: true });
  }

  const isStraight = () => productsOf(player.onScreen.state).length === 0;

  /** Where z = ±1: a point beyond the line on its own side costs nothing. @param {import("../../../shared/chart/pen.js").Pen} pen */
  function paintMargins(pen) {
    const [, logit] = fieldsOf(player.focused);
    for (const level of [1, -1]) {
      const line = boundaries(pen.frame, [() => level, logit], isStraight());
      pen.line(...line, { color: HINGE, width: 1.25 });
    }
  }

  /** @param {import("../../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    const place = placer();
    const { areOnCurve, all } = points;
    const radius = all.length > 600 ? 2.4 : areOnCurve && all.length <= MAX_STEMS ? 6.5 : 4.2;
    const isHard = MISTAKE_DRIVEN.includes(player.onScreen.shown(store.state.focus).loss);
    if (areOnCurve) paintCurves(pen);
    else shade(pen, fieldsOf(player.focused), scratch, isHard);
    pulls.paintHalos(pen, place, radius);
    pen.still(stillKey, (stillPen) => {
      for (const point of all)
        paintPoint(stillPen, ...place(point), point[0], radius, point[1] > 0);
    });
    if (showsMargin(player.onScreen, store.state.focus)) paintMargins(pen);
    for (const track of areOnCurve ? [] : player.onScreen.tracks) {
      const line = boundaries(pen.frame, fieldsOf(track.at(player.step)), isStraight());
      pen.line(...line, { ...lossLine(track.loss), width: 2.75, halo: true });
    }
    if (isRinged?.())
      pen.dot(...place(points.all[points.selected]), {
        stroke: "ink",
        radius: Math.max(8.5, radius + 4),
        width: 1.75,
      });
    pulls.paintNames(pen, place);
  }

  /** @param {number} index */
  function clickPoint(index) {
    const tool = points.isEditable && store.state.tool;
    if (tool === "relabel") points.relabel(index);
    else if (tool === "delete") points.remove(index);
    else store.set({ probe: index, row: null });
  }

  /** Beside the S-curve, a point's height is its label. @param {number} y */
  const labelAt = (y) => (points.areOnCurve ? Number(y >= 0.5) : undefined);

  function handles() {
    const place = placer();
    return points.all.map((point, index) => {
      const [x, y] = place(point);
      const move = (/** @type {number} */ toX, /** @type {number} */ toY) =>
        points.isEditable && points.move(index, rounded(toX), rounded(toY), labelAt(toY));
      return { id: index, x, y, reach: 7, move, click: () => clickPoint(index) };
    });
  }

  /** @param {number} x @param {number} y */
  function click(x, y) {
    const label = labelOfTool(store.state.tool, points.classCount);
    if (points.isEditable && label !== null) points.add(label, x, y);
  }

  function summary() {
    const count = whole(points.all.length);
    const share = exactShare(player.focused.train_accuracy);
    if (hasManyClasses(player.onScreen.sample))
      return t(
        "Points: {count}, in {classes} classes. The regions have {share} of the training points in their own class.",
        { count, classes: points.classCount, share },
      );
    return t(
      "Points: {count}, of which {yes} are yes. The boundary has {share} of the training points on their own side.",
      { count, yes: whole(points.all.filter(([label]) => label).length), share },
    );
  }
  const hover = (/** @type {number | undefined} */ index) =>
    pulls.pointAt(player.race?.sample.places[index ?? -1] ?? null);
  const chart = new Chart(box, { figure, paint, handles, click, hover, summary });
  pulls.areDrawn = true;
  pulls.onChange(() => chart.repaint());
  function show() {
    if (!player.race || player.onScreen.sample.classes.length > MAX_DRAWN_CLASSES) return;
    const showing = [points.all, player.onScreen.sample, ...columns()];
    if (showing.every((part, index) => part === drawn[index])) return chart.repaint();
    drawn = showing;
    stillKey = {};
    const { x, features } = player.onScreen.sample;
    means = features.map((_, column) => x.reduce((sum, row) => sum + row[column], 0) / x.length);
    chart.redraw();
  }
  player.onChange(show);
  store.watch(["points"], show);
  return box;
}
