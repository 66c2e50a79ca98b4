// The losses' surfaces side by side: what to fetch, and what the flat and solid views share.

import { chartBox } from "../shared/chart/chart.js";
import { remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { integer, list, number, oneOf, tuple } from "../shared/state/schema.js";
import { fillSlots, html } from "../shared/ui/dom.js";
import { choices, slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES } from "../shared/ui/losses.js";
import { clamp, plain, precise, reachFor, rounded } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import { exampleRows, heading, MAX_ROWS } from "./parts/example-rows.js";
import { limited, moderate } from "./parts/logits.js";
import { descentStory } from "./parts/loss-stories.js";
import * as example from "./parts/one-example.js";
import { flatChart } from "./parts/surface-flat.js";
import { solidCharts } from "./parts/surface-solid.js";

/** @import { BodyOf, ReplyOf } from "../shared/net/api.js" */
/** @import { StateOf, Store, Table } from "../shared/state/store.js" */
/** @typedef {StateOf<typeof table>} State */

const GRID_POINTS = 64;
const START_RANGE = { min: -8, max: 8, step: 0.1 };

/** @satisfies {Table} */
export const table = {
  logit: example.table.logit,
  label: example.table.label,
  space: ["parameters", oneOf("parameters", "logit")],
  data: [
    [
      [-2.5, 0],
      [-2, 0],
      [-1.5, 0.2],
      [1.5, 0.8],
      [2, 1],
      [2.5, 1],
    ],
    list(tuple(moderate, example.anyLabel), 1, MAX_ROWS),
  ],
  startWeight: [-4, moderate],
  startBias: [1.5, moderate],
  rate: [1, number(1e-6, 1e6)],
  steps: [600, integer(1, 5000)],
  height: ["values", oneOf("values", "gradient_sizes")],
  look: ["flat", oneOf("flat", "solid")],
  // The camera's eye, then the point that it looks at.
  camera: [[1.5, -1.6, 1, 0, 0, -0.15], list(moderate, 6, 6)],
};
export const page = { path: "loss", state: { view: "surfaces" } };
export const controls = {
  space: choices(t("Axes"), [
    ["parameters", t("Weight and bias")],
    ["logit", t("Logit and label")],
  ]),
  startWeight: slider(t("Start weight"), START_RANGE),
  startBias: slider(t("Start bias"), START_RANGE),
  logit: slider(t("Start logit"), START_RANGE),
  label: example.controls.label,
  rate: slider(t("Learning rate"), { min: -2, max: 1.5, step: 0.05, scale: "log" }),
  steps: slider(t("Steps"), { min: 0, max: 3.5, step: 0.02, scale: "count" }),
  data: dataTable,
  height: choices(t("Height"), [
    ["values", t("Loss")],
    ["gradient_sizes", t("Gradient size")],
  ]),
  look: choices(t("Look"), [
    ["flat", t("Contours")],
    ["solid", t("3-D")],
  ]),
};
export const parts = COMPARED_LOSSES.flatMap((loss) => [`${loss}-flat`, `${loss}-solid`]);

const DESCENT_KEYS = [
  "space",
  "data",
  "rate",
  "steps",
  "logit",
  "label",
  "startWeight",
  "startBias",
];

/**
 * @typedef {object} Surfaces what is on show
 * @property {ReplyOf<"loss/landscape"> | null} grids
 * @property {string[]} titles of the axes
 * @property {"values" | "gradient_sizes"} height which of the grids is drawn
 * @property {Record<string, {x: number[], y: number[], values: number[], gradient_sizes: number[]}> | null} paths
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

/** @param {State} state @returns {[number, number]} */
const startOf = ({ space, logit, label, startWeight, startBias }) =>
  space === "logit" ? [limited(logit), label] : [startWeight, startBias];

/** The bodies for /loss/landscape and /loss/descent. @param {State} state
 * @returns {[BodyOf<"loss/landscape">, BodyOf<"loss/descent">]} */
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
  Math.round(
    ((values.length - 1) * (wanted - values[0])) / (values[values.length - 1] - values[0]),
  );

/** The examples, each with its output at the end of each descent. @param {Store} store @param {string} key */
function dataTable(store, key) {
  const { element, rows } = exampleRows(store, key, {
    label: t("Input u"),
    check: moderate,
    results: COMPARED_LOSSES,
    headings: [heading(t("Last output"), COMPARED_LOSSES.length)],
  });
  const descentOf = remembering("loss/descent");
  new View(store, {
    within: element,
    keys: DESCENT_KEYS,
    ask: (state) => descentOf(requestsOf(/** @type {State} */ (state))[1]),
    show: (reply, { space, data }) =>
      rows.fill(
        (row) => COMPARED_LOSSES.map((loss) => precise(partOf(reply, loss).outputs[row], 3)),
        space === "logit" ? 0 : data.length,
      ),
  });
  return element;
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const [flatBoxes, solidBoxes] = ["flat", "solid"].map((look) =>
    COMPARED_LOSSES.map((loss) => chartBox(`${loss}-${look}`, LOSS_NAMES[loss], 20)),
  );
  const columns = COMPARED_LOSSES.map((loss, index) =>
    html(
      "div",
      { class: "stack" },
      html(
        "h2",
        { class: loss },
        LOSS_NAMES[loss],
        " ",
        html("span", { class: "hint", "data-slot": `${loss}.hover` }),
      ),
      flatBoxes[index],
      solidBoxes[index],
      html("p", { class: "story", "data-slot": `${loss}.steps` }),
    ),
  );
  const note = t(
    "Yellow marks the plateau, where the fit is poor but the gradient is under 0.04. A path has reached the best fit once its squared error is within 0.01 of that fit's.",
  );
  element.append(html("div", { class: "pair" }, ...columns), html("p", { class: "hint" }, note));
  store.watch(["look"], ({ look }) => {
    for (const box of flatBoxes) box.hidden = look !== "flat";
    for (const box of solidBoxes) box.hidden = look !== "solid";
  });

  const gridsOf = remembering("loss/landscape");
  const descentOf = remembering("loss/descent");

  /** @type {Surfaces} */
  const surfaces = {
    grids: null,
    titles: [],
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
      const { grids } = surfaces;
      if (!grids) return;
      const [column, row] = /** @type {const} */ (["x", "y"]).map((axis) =>
        clamp(nearest(grids[axis], point?.[axis] ?? 0), 0, GRID_POINTS - 1),
      );
      surfaces.hovered = point && [column, row];
      const place = `(${plain(grids.x[column], 3)}, ${plain(grids.y[row], 3)})`;
      for (const loss of COMPARED_LOSSES) {
        const value = precise(partOf(grids, loss)[surfaces.height][row][column]);
        fillSlots({ [`${loss}.hover`]: point ? `${place}: ${value}` : "" }, element);
      }
      for (const chart of flats) chart.repaint();
      solids.showHover();
    },
    heightTitle: () => (surfaces.height === "values" ? t("Loss") : t("Gradient size")),
  };
  const flats = COMPARED_LOSSES.map((loss, index) => flatChart(surfaces, loss, flatBoxes[index]));
  const solids = solidCharts(store, surfaces, solidBoxes);

  new View(store, {
    within: element,
    keys: [...DESCENT_KEYS, "height"],
    ask(state) {
      const [landscape, descent] = requestsOf(state);
      return Promise.all([gridsOf(landscape), descentOf(descent)]);
    },
    show([grids, reply], { space, height, label, steps }) {
      const isOverLogits = space === "logit";
      const isNewMap = grids !== surfaces.grids || height !== surfaces.height;
      const titles = isOverLogits ? [t("Logit x"), t("Label z")] : [t("Weight w"), t("Bias b")];
      Object.assign(surfaces, { grids, height, titles });
      surfaces.paths = {};
      for (const loss of COMPARED_LOSSES) {
        const path = partOf(reply, loss);
        surfaces.paths[loss] = {
          ...path,
          x: isOverLogits ? path.biases : path.weights,
          y: isOverLogits ? path.biases.map(() => label) : path.biases,
        };
        fillSlots({ [`${loss}.steps`]: descentStory(path, steps) }, element);
      }
      if (isNewMap) surfaces.hover(null);
      for (const chart of flats) {
        if (isNewMap) chart.redraw();
        else chart.repaint();
      }
      solids.update();
    },
  });
}
