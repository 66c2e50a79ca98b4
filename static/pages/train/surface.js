// The loss over two parameters, with each run's path on it.

import { partOf } from "../../figures/parts/by-loss.js";
import { racerKeys } from "../../figures/parts/race/curves.js";
import { hasManyClasses, neuronOf } from "../../figures/parts/race/layer.js";
import { BIAS } from "../../figures/parts/race/state.js";
import { paintBall, paintMap } from "../../figures/parts/surface-flat.js";
import { solidCharts } from "../../figures/parts/surface-solid.js";
import { Chart, chartBox } from "../../shared/chart/chart.js";
import { pathInWords } from "../../shared/chart/summary.js";
import { remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { isDrawable } from "../../shared/state/dataset.js";
import { byId, setOptions } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, lossChoice, lossLine, TYPED } from "../../shared/ui/losses.js";
import { clamp, extent, roundUp, whole } from "../../shared/ui/numbers.js";
import { weightNames } from "./names.js";

const GRID_CELLS = 2e7;
const MIN_REACH = 4;

/** @import { BodyOf } from "../../shared/net/api.js" */
/** @typedef {import("../../figures/parts/race/layer.js").Neuron} Parameters */

/** @typedef {import("../../figures/parts/race/race.js").Frame} Frame */

/**
 * @typedef {object} Slice
 * @property {import("../../shared/net/api.js").ReplyOf<"surface">} grids
 * @property {import("../../figures/parts/surface-flat.js").Surface} surface
 * @property {import("../../figures/parts/race/race.js").Race} race
 * @property {number[]} parameters
 * @property {number} step
 * @property {import("#api").components["schemas"]["Axis"][]} spans
 */

/** A parameter in the optimiser's units, which the axes are in. @param {Frame} frame @param {number} which */
const scaled = (frame, which) =>
  /** @type {number} */ (which === BIAS ? frame.scaled_bias : frame.scaled_weights[which]);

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

/** @param {import("../../figures/parts/race/player.js").Player} player */
export function startSurface(player) {
  const { store } = player;
  const surfaceOf = remembering("surface");
  const box = chartBox("surface", t("Loss surface"), 5);
  /** The slice on screen. @type {Slice | null} */
  let slice = null;
  /** @type {string[] | null} */
  let listedFeatures = null;
  /** Made when it is first asked for. @type {ReturnType<typeof solidCharts> | undefined} */
  let solid;

  /** Two different parameters that the data has. */
  function axes() {
    const count = player.race?.sample.features.length ?? Infinity;
    const [x, y] = [store.state.surfaceX, store.state.surfaceY].map((which) =>
      which < count ? which : BIAS,
    );
    if (x !== y) return [x, y];
    return x === BIAS ? [0, BIAS] : [x, BIAS];
  }

  /** An axis that is centred on zero and holds the paths so far. @param {number} which @returns {Slice["spans"][0]} */
  function span(which) {
    const { sample, tracks, state, problem } = player.onScreen;
    const [low, high] = extent(
      tracks.flatMap((track) => track.upTo(player.step)).map((frame) => scaled(frame, which)),
    );
    // A raw column with large values needs only a small weight.
    const isRaw = which !== BIAS && !isDrawable(state) && !problem.standardize;
    const inputs = isRaw ? sample.x.map((row) => row[which]) : [1];
    const least = MIN_REACH / Math.max(1, Math.hypot(...inputs) / Math.sqrt(inputs.length) - 0.2);
    const reach = Math.min(1e90, roundUp(Math.max(least, -1.15 * low, 1.15 * high)));
    const points = clamp(Math.floor(Math.sqrt(GRID_CELLS / sample.train_rows)), 16, 48);
    return { parameter: which === BIAS ? "bias" : which, min: -reach, max: reach, points };
  }

  /** @param {import("../../shared/state/store.js").State} state @returns {Promise<Slice | null>} */
  async function cut({ surface, focus }) {
    const race = await player.current();
    if (!race) return slice;
    if (hasManyClasses(race.sample)) return null;
    const { formula } = race.state;
    const loss = surface && (surface !== TYPED || formula) ? surface : race.shown(focus).loss;
    const parameters = axes();
    const frame = race.shown(loss).at(player.step);
    const { weights, bias } = neuronOf(frame, 0);
    const [x, y] = chart.isHeld && slice ? slice.spans : parameters.map(span);
    const at = weights.length > 1 ? { weights, bias } : null;
    const losses = /** @type {BodyOf<"surface">["losses"]} */ ([lossChoice(loss, { formula })]);
    const grids = await surfaceOf({ ...race.problem, x, y, at, scaled: true, losses });
    const titles = parameters.map((which) => {
      const name = nameOf(race.sample.features, which);
      return race.problem.standardize ? t("{name}, standardised", { name }) : name;
    });
    const map = { x: grids.x, y: grids.y, heights: partOf(grids, loss), loss };
    return {
      grids,
      surface: { ...map, titles: [...titles, LOSS_NAMES[loss]] },
      race,
      parameters,
      step: frame.step,
      spans: [x, y],
    };
  }

  /** @type {View<Slice | null>} */
  const view = new View(store, {
    // Each slice is a request, so it does not follow the playback.
    keys: Object.keys(store.table).filter((key) => key !== "step"),
    within: byId("surface-panel"),
    ask: cut,
    show(reply) {
      slice = reply;
      chart.redraw();
      solid?.update();
    },
  });

  /** @param {string[]} features @param {number} which */
  const nameOf = (features, which) =>
    which === BIAS ? t("bias") : t("weight of {name}", { name: features[which] });

  /** @param {boolean} [isAlone] */
  function figure(isAlone) {
    if (!slice) return null;
    const { surface, race, step, spans } = slice;
    const { features } = race.sample;
    const [xaxis, yaxis] = spans.map(({ min, max }, index) => ({
      title: surface.titles[index],
      range: [min, max],
    }));
    const note = t("A slice, as at step {step}", { step: whole(step) });
    const isSlice = features.length > 1;
    // A saved picture has its legend above the map, so the note goes below.
    if (isSlice && isAlone) Object.assign(xaxis, { subtitle: note });
    const onPaper = { xref: "paper", yref: "paper", showarrow: false };
    const annotations = [
      { ...onPaper, text: surface.titles[2], x: 1, y: 0.5, xanchor: "left", textangle: -90 },
      ...(isSlice && !isAlone ? [{ ...onPaper, text: note, x: 0, y: 1, yanchor: "bottom" }] : []),
    ];
    // Unseen: it is there for Plotly's hover to read.
    const readout = {
      type: "heatmap",
      x: surface.x,
      y: surface.y,
      z: surface.heights,
      opacity: 0,
      showscale: false,
      hovertemplate: "(%{x:.3~g}, %{y:.3~g}): %{z:.4~g}<extra></extra>",
    };
    return {
      traces: [readout, ...(isAlone ? racerKeys(race) : [])],
      layout: { xaxis, yaxis, annotations, margin: { l: 40, r: 20, t: isSlice ? 18 : 6, b: 36 } },
    };
  }

  const isSameView = () =>
    slice?.race.sample === player.onScreen.sample && String(slice.parameters) === String(axes());

  /** @param {Frame} frame @returns {[number, number]} */
  function place(frame) {
    const [across, up] = axes();
    return [scaled(frame, across), scaled(frame, up)];
  }

  const start = () => player.onScreen.tracks[0].frames[0];

  const trails = () =>
    player.onScreen.tracks.map((track) => {
      const frames = track.upTo(player.step);
      const [x, y] = axes().map((which) => frames.map((frame) => scaled(frame, which)));
      return { x, y, color: track.loss, point: place(track.at(player.step)) };
    });

  /** @param {import("../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    if (!slice || hasManyClasses(player.onScreen.sample)) return;
    paintMap(pen, slice.surface);
    pen.handle(...place(start()));
    for (const { x, y, color, point } of trails()) {
      pen.line(x, y, { color: "panel", width: 5 });
      pen.line(x, y, lossLine(color));
      if (player.step > 0) paintBall(pen, point, color);
    }
    pen.text(...place(start()), t("start"), { dy: 16 });
  }

  /** @param {number} x @param {number} y */
  function move(x, y) {
    if (!slice || !isSameView()) return;
    const [fromX, fromY] = place(start());
    const distances = [short(x, 4) - fromX, short(y, 4) - fromY];
    store.set({ ownStart: moved(neuronOf(start(), 0), slice.grids.directions, distances) });
  }

  function handles() {
    const [x, y] = place(start());
    return [{ x, y, move, click() {} }];
  }

  const summary = () =>
    player.onScreen.tracks
      .map((track) =>
        pathInWords(LOSS_NAMES[track.loss], place(start()), place(track.at(player.step))),
      )
      .join(" ");
  const chart = new Chart(box, { figure, paint, handles, summary, released: view.refresh });
  player.onChange(() => {
    if (!player.race) return;
    const { features } = player.onScreen.sample;
    if (features !== listedFeatures) {
      listedFeatures = features;
      for (const key of ["surfaceX", "surfaceY"])
        setOptions(byId(`${key}-select`), [
          ...weightNames(player.onScreen).entries(),
          [BIAS, t("bias")],
        ]);
    }
    if (!player.isPlaying) view.refresh();
    chart.repaint();
    solid?.moveMarks();
  });

  store.watch(["formula"], ({ formula }) => {
    byId("surface-select").querySelector(`[value="${TYPED}"]`).disabled = !formula;
  });

  const solidBox = chartBox("surface-solid", t("Loss surface"), 5);
  const isOneNeuron = () => !hasManyClasses(player.onScreen.sample);
  store.watch(["look"], ({ look }) => {
    box.hidden = look === "solid";
    solidBox.hidden = !box.hidden;
    if (solid || solidBox.hidden) return;
    byId("surface-panel").append(solidBox);
    solid = solidCharts(store, [solidBox], {
      surface: () => (slice && isOneNeuron() ? slice.surface : null),
      paths: trails,
      marks: trails,
      summary,
    });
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
  return { box, bindings: { surfaceX: axisBinding(0), surfaceY: axisBinding(1) } };
}
