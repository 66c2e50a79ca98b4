// The losses' surfaces side by side: what to fetch, and what the flat and solid views share.

import { remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { COMPARED_LOSSES } from "../../shared/ui/losses.js";
import { clamp, plain, precise, reachFor, rounded } from "../../shared/ui/numbers.js";
import { exampleRows } from "./example-rows.js";
import { flatChart } from "./flat.js";
import { solidCharts } from "./solid.js";
import { LARGEST, moderate } from "./state.js";
import { descentStory } from "./stories.js";

const GRID_POINTS = 64;

/**
 * @typedef {object} Terrain what is on show
 * @property {any} grids the reply of /loss/landscape, with the axes' `titles`
 * @property {"values" | "gradient_sizes"} height which of the grids is drawn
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

/** @typedef {import("../../shared/state/store.js").State} State */

const limited = (/** @type {number} */ value) => clamp(value, -LARGEST, LARGEST);

/** @param {State} state @returns {[number, number]} */
const startOf = ({ space, logit, label, startWeight, startBias }) =>
  space === "logit" ? [limited(logit), label] : [startWeight, startBias];

/** The bodies for /loss/landscape and /loss/descent. @param {State} state
 * @returns {[import("../../shared/net/api.js").BodyOf<"loss/landscape">, import("../../shared/net/api.js").BodyOf<"loss/descent">]} */
function requestsOf(state) {
  const [x, y] = startOf(state);
  const reach = reachFor(8, [x, y]);
  const span = { min: -reach, max: reach, points: GRID_POINTS };
  const run = { learning_rate: state.rate, steps: state.steps };
  if (state.space === "logit") {
    // With no input, the bias is the logit itself.
    const descent = { data: examplesOf([[0, y]]), weight: 0, bias: x, ...run };
    return [{ x: span, y: { ...span, min: 0, max: 1 } }, descent];
  }
  const data = examplesOf(state.data);
  return [
    { data, x: span, y: span },
    { data, weight: x, bias: y, ...run },
  ];
}

/** @param {number[]} values @param {number} wanted */
const nearest = (values, wanted) =>
  Math.round(((values.length - 1) * (wanted - values[0])) / (values.at(-1) - values[0]));

/** @param {import("../../shared/state/store.js").Store} store */
export function startSurfaces(store) {
  const gridsOf = remembering("loss/landscape");
  const descentOf = remembering("loss/descent");

  /** @type {Terrain} */
  const terrain = {
    grids: null,
    paths: null,
    hovered: null,
    height: "values",
    start: () => startOf(store.state),
    moveStart: (x, y) =>
      store.set(
        store.state.space === "logit"
          ? { logit: rounded(x), label: clamp(rounded(y), 0, 1) }
          : { startWeight: limited(rounded(x)), startBias: limited(rounded(y)) },
      ),
    hover(point) {
      const { grids } = terrain;
      const cell = (/** @type {"x" | "y"} */ axis) =>
        clamp(nearest(grids[axis], point[axis]), 0, GRID_POINTS - 1);
      terrain.hovered = point && [cell("x"), cell("y")];
      const [column, row] = terrain.hovered ?? [];
      for (const loss of COMPARED_LOSSES) {
        const place = point && `(${plain(grids.x[column], 3)}, ${plain(grids.y[row], 3)})`;
        fillSlots({
          [`${loss}.hover`]: point
            ? `${place}: ${precise(grids[loss][terrain.height][row][column])}`
            : "",
        });
      }
      for (const chart of flats) chart.repaint();
      solids.showHover();
    },
    heightTitle: () => (terrain.height === "values" ? t("Loss") : t("Gradient size")),
  };
  const flats = COMPARED_LOSSES.map((loss) => flatChart(terrain, loss));
  const solids = solidCharts(store, terrain);
  const table = exampleRows(store, {
    key: "data",
    table: "data-table",
    button: "add-datum",
    label: t("Input u"),
    check: moderate,
    results: COMPARED_LOSSES,
  });

  new View(store, {
    tabs: ["surfaces"],
    keys: [
      "space",
      "data",
      "height",
      "rate",
      "steps",
      "logit",
      "label",
      "startWeight",
      "startBias",
    ],
    ask(state) {
      const [landscape, descent] = requestsOf(state);
      return Promise.all([gridsOf(landscape), descentOf(descent)]);
    },
    show([grids, reply], { space, data, height, label, steps }) {
      const isOverLogits = space === "logit";
      const isNewMap = grids !== terrain.grids || height !== terrain.height;
      const titles = isOverLogits ? [t("Logit x"), t("Label z")] : [t("Weight w"), t("Bias b")];
      Object.assign(grids, { titles });
      Object.assign(terrain, { grids, height, paths: {} });
      for (const loss of COMPARED_LOSSES) {
        const { weights, biases } = reply[loss];
        terrain.paths[loss] = {
          ...reply[loss],
          x: isOverLogits ? biases : weights,
          y: isOverLogits ? biases.map(() => label) : biases,
        };
        fillSlots({ [`${loss}.steps`]: descentStory(reply[loss], steps) });
      }
      table.fill(
        (index) =>
          COMPARED_LOSSES.map((loss) =>
            isOverLogits ? "" : precise(reply[loss].outputs[index], 3),
          ),
        data.length,
      );
      if (isNewMap) terrain.hover(null);
      for (const chart of flats) {
        if (isNewMap) chart.redraw();
        else chart.repaint();
      }
      solids.update();
    },
  });
}
