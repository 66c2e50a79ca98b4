// The losses' surfaces side by side: what to fetch, and what the flat and solid views share.

import { post, remembering } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES } from "../shared/ui/losses.js";
import { clamp, plain, precise, reachFor, rounded, whole } from "../shared/ui/numbers.js";
import { exampleRows } from "./example-rows.js";
import { flatChart } from "./flat.js";
import { solidCharts } from "./solid.js";
import { moderate } from "./state.js";

const GRID_POINTS = 64;

/**
 * @typedef {object} Terrain what is on show
 * @property {any} grids the reply of /loss/landscape, with the axes' `titles`
 * @property {Record<string, {x: number[], y: number[], values: number[], gradient_sizes: number[]}>} paths
 * @property {[number, number] | null} hovered a column and a row of the grids
 * @property {() => [number, number]} start
 * @property {(x: number, y: number) => void} moveStart
 * @property {(point: {x: number, y: number} | null) => void} hover
 * @property {() => string} heightTitle
 */

/** @param {number[][]} rows */
const examplesOf = (rows) => ({
  inputs: rows.map(([input]) => input),
  labels: rows.map(([, label]) => label),
});

/** @param {any} path @param {number} steps */
function stepsStory({ steps_to_side: side, steps_to_arrive: arrival }, steps) {
  const values = { side: whole(side ?? 0), arrival: whole(arrival ?? 0), steps: whole(steps) };
  if (arrival !== null && side !== null && side <= arrival)
    return t(
      "The outputs reach the correct side of 0.5 at step {side}, and the best fit at step {arrival}.",
      values,
    );
  if (arrival !== null) return t("The outputs reach the best fit at step {arrival}.", values);
  if (side !== null)
    return t(
      "The outputs reach the correct side of 0.5 at step {side}, but not the best fit by step {steps}.",
      values,
    );
  return t("The outputs have not reached the best fit by step {steps}.", values);
}

/** @param {number[]} values @param {number} wanted */
const nearest = (values, wanted) =>
  Math.round(((values.length - 1) * (wanted - values[0])) / (values.at(-1) - values[0]));

/** @param {import("../shared/state/store.js").Store} store */
export function startSurfaces(store) {
  const gridsOf = remembering("loss/landscape");
  const overLogits = () => store.state.space === "logit";
  const startKeys = ["logit", "label", "startWeight", "startBias"];

  /** @type {Terrain} */
  const terrain = {
    grids: null,
    paths: null,
    hovered: null,
    start() {
      const { logit, label, startWeight, startBias } = store.state;
      return overLogits() ? [clamp(logit, -1e6, 1e6), label] : [startWeight, startBias];
    },
    moveStart: (x, y) =>
      store.set(
        overLogits()
          ? { logit: rounded(x), label: clamp(rounded(y), 0, 1) }
          : { startWeight: rounded(x), startBias: rounded(y) },
      ),
    hover(point) {
      const { grids } = terrain;
      terrain.hovered =
        point &&
        ["x", "y"].map((axis) => clamp(nearest(grids[axis], point[axis]), 0, GRID_POINTS - 1));
      const [column, row] = terrain.hovered ?? [];
      for (const loss of COMPARED_LOSSES) {
        const place = point && `(${plain(grids.x[column], 3)}, ${plain(grids.y[row], 3)})`;
        fillSlots({
          [`${loss}.hover`]: point
            ? `${place}: ${precise(grids[loss][store.state.height][row][column])}`
            : "",
        });
      }
      for (const chart of flats) chart.repaint();
      solids.showHover();
    },
    heightTitle: () => (store.state.height === "values" ? t("Loss") : t("Gradient size")),
  };
  const flats = COMPARED_LOSSES.map((loss) => flatChart(store, terrain, loss));
  const solids = solidCharts(store, terrain);
  const table = exampleRows(store, {
    key: "data",
    table: "data-table",
    button: "add-datum",
    label: t("Input u"),
    check: moderate,
    results: COMPARED_LOSSES,
  });

  keepLive(store, "surfaces", ["space", "data", "height", ...startKeys], async ({ data }) => {
    const isOverLogits = overLogits();
    const reach = reachFor(8, terrain.start());
    const span = { min: -reach, max: reach, points: GRID_POINTS };
    const request = isOverLogits
      ? { x: span, y: { ...span, min: 0, max: 1 } }
      : { data: examplesOf(data), x: span, y: span };
    const grids = await gridsOf(request);
    if (grids === terrain.grids && grids.height === store.state.height) return;
    grids.titles = isOverLogits ? [t("Logit x"), t("Label z")] : [t("Weight w"), t("Bias b")];
    grids.height = store.state.height;
    terrain.grids = grids;
    await Promise.all(flats.map((chart) => chart.redraw()));
    solids.update();
  });

  keepLive(
    store,
    "surfaces",
    ["space", "data", "rate", "steps", ...startKeys],
    async ({ data, rate, steps }) => {
      const isOverLogits = overLogits();
      const [x, y] = terrain.start();
      // With no input, the bias is the logit itself.
      const from = isOverLogits
        ? { data: examplesOf([[0, y]]), weight: 0, bias: x }
        : { data: examplesOf(data), weight: x, bias: y };
      const reply = await post("loss/descent", { ...from, learning_rate: rate, steps });
      terrain.paths = {};
      for (const loss of COMPARED_LOSSES) {
        const { weights, biases } = reply[loss];
        terrain.paths[loss] = {
          ...reply[loss],
          x: isOverLogits ? biases : weights,
          y: isOverLogits ? biases.map(() => y) : biases,
        };
        fillSlots({ [`${loss}.steps`]: stepsStory(reply[loss], steps) });
      }
      if (!isOverLogits)
        table.fill((index) =>
          index < data.length
            ? COMPARED_LOSSES.map((loss) => precise(reply[loss].outputs[index], 3))
            : [],
        );
      for (const chart of flats) chart.repaint();
      solids.update();
    },
  );
}
