// The loss over two parameters, with each run's path on it.

import { Chart } from "../../shared/chart/chart.js";
import { contourTrace } from "../../shared/chart/contours.js";
import { pathInWords } from "../../shared/chart/summary.js";
import { remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { isDrawable } from "../../shared/state/dataset.js";
import { byId, setOptions } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, lossLine } from "../../shared/ui/losses.js";
import { clamp, extent, roundUp, whole } from "../../shared/ui/numbers.js";
import { racerKeys } from "./curves.js";
import { hasManyClasses } from "./layer.js";
import { weightNames } from "./names.js";
import { BIAS } from "./state.js";

const GRID_CELLS = 2e7;
const LEAST_REACH = 4;

/** @typedef {import("./layer.js").Neuron} Parameters */

/** @typedef {import("./race.js").Frame} Frame */

/** A parameter in the optimiser's units, which the axes are in. @param {Frame} frame @param {number} which */
const scaled = (frame, which) => (which === BIAS ? frame.scaled_bias : frame.scaled_weights[which]);

/** @param {number} value @param {number} digits */
const short = (value, digits) => Number(value.toPrecision(digits));

/**
 * @param {Parameters} from @param {Parameters[]} directions of the two axes, from /surface
 * @param {number[]} distances along them @returns {Parameters}
 */
function moved(from, [across, up], [dx, dy]) {
  return {
    weights: from.weights.map((weight, i) =>
      short(weight + dx * across.weights[i] + dy * up.weights[i], 12),
    ),
    bias: short(from.bias + dx * across.bias + dy * up.bias, 12),
  };
}

/** @param {import("./player.js").Player} player @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startSurface(player) {
  const { store } = player;
  const surfaceOf = remembering("surface");
  /** The slice on screen. */
  let slice = null;
  let listedFeatures = null;

  /** Two different parameters that the data has. */
  function axes() {
    const count = player.race?.sample.features.length ?? Infinity;
    const [x, y] = [store.state.surfaceX, store.state.surfaceY].map((which) =>
      which < count ? which : BIAS,
    );
    if (x !== y) return [x, y];
    return x === BIAS ? [0, BIAS] : [x, BIAS];
  }

  /** An axis that is centred on zero and holds the paths so far. @param {number} which */
  function span(which) {
    const { sample, tracks, state, problem } = player.race;
    const [low, high] = extent(
      tracks.flatMap((track) => track.upTo(player.step)).map((frame) => scaled(frame, which)),
    );
    // A raw column with large values needs only a small weight.
    const isRaw = which !== BIAS && !isDrawable(state) && !problem.standardize;
    const inputs = isRaw ? sample.x.map((row) => row[which]) : [1];
    const least = LEAST_REACH / Math.max(1, Math.hypot(...inputs) / Math.sqrt(inputs.length) - 0.2);
    const reach = Math.min(1e90, roundUp(Math.max(least, -1.15 * low, 1.15 * high)));
    const points = clamp(Math.floor(Math.sqrt(GRID_CELLS / sample.train_rows)), 16, 48);
    return { parameter: which === BIAS ? "bias" : which, min: -reach, max: reach, points };
  }

  /** @param {import("../../shared/state/store.js").State} state */
  async function cut({ surface, focus }) {
    const race = await player.view.current();
    if (!race) return slice;
    if (hasManyClasses(race.sample)) return null;
    const loss = surface || race.shown(focus).loss;
    const parameters = axes();
    const { weights, bias, step } = race.shown(loss).at(player.step);
    const [x, y] = chart.isHeld ? slice.spans : parameters.map(span);
    const at = weights.length > 1 ? { weights, bias } : null;
    const grids = await surfaceOf({ ...race.problem, x, y, at, scaled: true, losses: [loss] });
    return { grids, loss, race, parameters, step, spans: [x, y] };
  }

  const view = new View(store, {
    // A contour map takes Plotly several frames to draw, so it does not follow the playback.
    keys: Object.keys(store.table).filter((key) => key !== "step"),
    within: "#surface-panel",
    ask: cut,
    show(reply) {
      slice = reply;
      chart.redraw();
    },
  });

  /** @param {string[]} features @param {number} which */
  const nameOf = (features, which) =>
    which === BIAS ? t("bias") : t("weight of {name}", { name: features[which] });

  /** @param {boolean} [isAlone] */
  function figure(isAlone) {
    if (!slice) return null;
    const { grids, loss, race, parameters, step } = slice;
    const { features } = race.sample;
    const [xaxis, yaxis] = parameters.map((which, index) => ({
      title: race.problem.standardize
        ? t("{name}, standardised", { name: nameOf(features, which) })
        : nameOf(features, which),
      range: [slice.spans[index].min, slice.spans[index].max],
    }));
    const note = t("A slice: the other parameters are as at step {step}", { step: whole(step) });
    const isSlice = features.length > 1;
    // A saved picture has its legend above the map, so the note goes below.
    if (isSlice && isAlone) Object.assign(xaxis, { subtitle: note });
    const annotations =
      isSlice && !isAlone
        ? [
            {
              text: note,
              xref: "paper",
              yref: "paper",
              x: 0,
              y: 1,
              yanchor: "bottom",
              showarrow: false,
            },
          ]
        : [];
    return {
      traces: [
        contourTrace(grids.x, grids.y, grids[loss], LOSS_NAMES[loss]),
        ...(isAlone ? racerKeys(race) : []),
      ],
      layout: { xaxis, yaxis, annotations, margin: { l: 40, t: isSlice ? 18 : 6, b: 36 } },
    };
  }

  const isSameView = () =>
    slice?.race.sample === player.race.sample && String(slice.parameters) === String(axes());

  /** @param {Frame} frame @returns {[number, number]} */
  function place(frame) {
    const [across, up] = axes();
    return [scaled(frame, across), scaled(frame, up)];
  }

  const start = () => player.race.tracks[0].frames[0];

  /** @param {import("../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    const { tracks, sample } = player.race;
    if (hasManyClasses(sample)) return;
    pen.handle(...place(start()));
    for (const track of tracks) {
      const frames = track.upTo(player.step);
      const [xs, ys] = axes().map((which) => frames.map((frame) => scaled(frame, which)));
      pen.line(xs, ys, { ...lossLine(track.loss), halo: true });
      if (player.step > 0) pen.dot(xs.at(-1), ys.at(-1), { fill: track.loss });
    }
    pen.text(...place(start()), t("start"), { dy: 16 });
  }

  /** @param {number} x @param {number} y */
  function move(x, y) {
    if (!isSameView()) return;
    const [fromX, fromY] = place(start());
    const distances = [short(x, 4) - fromX, short(y, 4) - fromY];
    store.set({ ownStart: moved(start(), slice.grids.directions, distances) });
  }

  function handles() {
    const [x, y] = place(start());
    return [{ x, y, move, click() {} }];
  }

  const summary = () =>
    player.race.tracks
      .map((track) =>
        pathInWords(LOSS_NAMES[track.loss], place(start()), place(track.at(player.step))),
      )
      .join(" ");
  const chart = new Chart("surface", { figure, paint, handles, summary, released: view.refresh });
  player.onChange(() => {
    if (!player.race) return;
    const { features } = player.race.sample;
    if (features !== listedFeatures) {
      listedFeatures = features;
      for (const key of ["surfaceX", "surfaceY"])
        setOptions(byId(`${key}-select`), [
          ...weightNames(player.race).entries(),
          [BIAS, t("bias")],
        ]);
    }
    if (!player.isPlaying) view.refresh();
    chart.repaint();
  });

  /** Choosing the other axis's parameter swaps the two. @param {number} index */
  const axisBinding = (index) => ({
    get: () => axes()[index],
    set(/** @type {number} */ which) {
      const [surfaceX, surfaceY] =
        which === axes()[1 - index] ? axes().reverse() : axes().with(index, which);
      store.set({ surfaceX, surfaceY });
    },
  });
  return { surfaceX: axisBinding(0), surfaceY: axisBinding(1) };
}
