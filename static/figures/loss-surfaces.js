// The losses' surfaces side by side, with a ball that rolls down each and the S-curve that it stands for.

import { chartBox } from "../shared/chart/chart.js";
import { pathInWords } from "../shared/chart/summary.js";
import { remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { number, oneOf } from "../shared/state/schema.js";
import { fillSlots, html } from "../shared/ui/dom.js";
import { choices, slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { LOSS_NAMES } from "../shared/ui/losses.js";
import { clamp, plain, precise, rounded } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import { KEYS, lossesOf, OFFERED, requested, showChosen } from "./parts/chosen-losses.js";
import { exampleRows, heading } from "./parts/example-rows.js";
import { limited, moderate } from "./parts/logits.js";
import { descentStory } from "./parts/loss-stories.js";
import * as example from "./parts/one-example.js";
import * as neuron from "./parts/one-input.js";
import { curveChart } from "./parts/surface-curve.js";
import { heightAt, mapChart, paintBall } from "./parts/surface-flat.js";
import * as solid from "./parts/surface-solid.js";
import { stepAt, timeline } from "./parts/timeline.js";

/** @import { BodyOf, ReplyOf } from "../shared/net/api.js" */
/** @import { StateOf, Store, Table } from "../shared/state/store.js" */
/** @typedef {StateOf<typeof table>} State */

const MARKED_STEPS = 40;

/** @satisfies {Table} */
export const table = {
  logit: example.table.logit,
  label: example.table.label,
  space: ["parameters", oneOf("parameters", "logit")],
  ...neuron.table,
  // How much of the descent has been played.
  time: [1, number(0, 1)],
  height: ["values", oneOf("values", "gradient_sizes")],
  ...solid.table,
};
export { page } from "./parts/one-input.js";
export const controls = {
  space: choices(t("Axes"), [
    ["parameters", t("Weight and bias")],
    ["logit", t("Logit and label")],
  ]),
  ...neuron.controls,
  logit: slider(t("Start logit"), neuron.RANGE),
  label: example.controls.label,
  time: timeline,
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
export const parts = OFFERED.flatMap((loss) =>
  ["flat", "solid", "curve"].map((part) => `${loss}-${part}`),
);

// Few enough to be worked out and drawn within a frame, while an example is dragged.
const COARSE_POINTS = 24;
const DESCENT_KEYS = ["space", "logit", "label", ...Object.keys(neuron.table)];

/** @param {State} state @returns {[number, number]} */
const startOf = ({ space, logit, label, startWeight, startBias }) =>
  space === "logit" ? [limited(logit), label] : [startWeight, startBias];

/** The bodies for /loss/landscape and /loss/descent. @param {State} state
 * @returns {[BodyOf<"loss/landscape">, BodyOf<"loss/descent">]} */
function requestsOf(state, isCoarse = false) {
  const [x, y] = startOf(state);
  const span = neuron.spanFor([x, y], isCoarse ? COARSE_POINTS : undefined);
  const losses = requested(state);
  const run = { learning_rate: state.rate, steps: state.steps, losses };
  if (state.space === "logit") {
    // With no input, the bias is the logit itself.
    const descent = { data: neuron.examplesOf([[0, y]]), weight: 0, bias: x, ...run };
    return [{ x: span, y: { ...span, min: 0, max: 1 }, losses }, descent];
  }
  const data = neuron.examplesOf(state.data);
  return [
    { data, x: span, y: span, losses },
    { data, weight: x, bias: y, ...run },
  ];
}

/** The examples, each with its output at the end of each descent. @param {Store} store @param {string} key */
function dataTable(store, key) {
  const outputs = heading(t("Last output"));
  const { element, rows } = exampleRows(store, key, {
    label: t("Input x"),
    check: moderate,
    results: OFFERED.map((loss) => `${loss} of-${loss}`),
    headings: [outputs],
  });
  showChosen(store, element, key);
  store.watch(KEYS, (state) => outputs.setAttribute("colspan", lossesOf(state).length));
  const descentOf = remembering("loss/descent");
  new View(store, {
    within: element,
    keys: DESCENT_KEYS,
    ask: (state) => descentOf(requestsOf(/** @type {State} */ (state))[1]),
    show: (reply, { space, data }) =>
      rows.fill(
        (row) =>
          OFFERED.map((loss) =>
            loss in reply ? precise(partOf(reply, loss).outputs[row], 3) : "",
          ),
        space === "logit" ? 0 : data.length,
      ),
  });
  return element;
}

/** A path up to a step, which may lie between two. @param {number[]} values @param {number} step */
function upTo(values, step) {
  const done = values.slice(0, Math.floor(step) + 1);
  const last = done[done.length - 1];
  return [...done, last + (step % 1) * ((values[done.length] ?? last) - last)];
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const [flatBoxes, solidBoxes] = ["flat", "solid"].map((look) =>
    OFFERED.map((loss) => chartBox(`${loss}-${look}`, LOSS_NAMES[loss], 20)),
  );
  const curveBoxes = OFFERED.map((loss) =>
    chartBox(`${loss}-curve`, t("{name}: the neuron's curve", { name: LOSS_NAMES[loss] }), 8),
  );
  const note = t(
    "Stronger colour is lower. Yellow is the plateau: a poor fit, but a gradient under 0.04. A path is at the best fit when every output is within 0.05 of that fit's.",
  );
  element.append(
    neuron.columns(store, (_, at) => [flatBoxes[at], solidBoxes[at], curveBoxes[at]], "steps"),
    html("p", { class: "hint" }, note),
  );
  store.watch(["look", "space"], ({ look, space }) => {
    for (const box of flatBoxes) box.hidden = look !== "flat";
    for (const box of solidBoxes) box.hidden = look !== "solid";
    for (const box of curveBoxes) box.hidden = space === "logit";
  });

  const gridsOf = remembering("loss/landscape");
  const descentOf = remembering("loss/descent");
  /** @type {(import("./parts/surface-flat.js").Surface | undefined)[]} */
  let surfaces = [];
  /** @type {unknown[]} */
  let drawn = [];
  /** @type {({x: number[], y: number[]} | undefined)[]} */
  let paths = [];
  /** @type {number[] | null} */
  let hovered = null;

  /** The path as far as it has been played. @param {number} at which loss's */
  function trail(at) {
    const { x = [], y = [] } = paths[at] ?? {};
    const step = stepAt(store.state.time, x.length - 1);
    return { x: upTo(x, step), y: upTo(y, step) };
  }

  /** @param {number} at @returns {[number, number]} */
  function ball(at) {
    const { x, y } = trail(at);
    return [x[x.length - 1], y[y.length - 1]];
  }

  const summary = (/** @type {number} */ at) =>
    paths[at] ? pathInWords(LOSS_NAMES[OFFERED[at]], startOf(store.state), ball(at)) : "";

  /** @param {number} x @param {number} y */
  const move = (x, y) =>
    store.set(
      store.state.space === "logit"
        ? { logit: rounded(x), label: clamp(rounded(y), 0, 1) }
        : { startWeight: limited(rounded(x)), startBias: limited(rounded(y)) },
    );

  /** @param {number[] | null} point */
  function hover(point) {
    hovered = point;
    for (const surface of surfaces.flatMap((one) => one ?? [])) {
      const place = point?.map((value) => plain(value, 3)).join(", ");
      const text = point ? `(${place}): ${precise(heightAt(surface, point), 3)}` : "";
      fillSlots({ [`${surface.loss}.hover`]: text }, element);
    }
    repaint();
  }

  const flats = OFFERED.map((loss, at) =>
    mapChart(flatBoxes[at], () => surfaces[at], {
      summary: () => summary(at),
      paint(pen) {
        if (hovered) {
          pen.vertical(hovered[0], { color: "ink", width: 0.75, dash: "dot" });
          pen.horizontal(hovered[1], { color: "ink", width: 0.75, dash: "dot" });
        }
        if (paths[at]) {
          const { x, y } = trail(at);
          pen.line(x, y, { color: "ink", width: 1.75, halo: true });
          // A dot for each early step shows how fast the descent moves.
          for (let step = 1; step < Math.min(MARKED_STEPS, x.length - 1); step++)
            pen.dot(x[step], y[step], { fill: "ink", radius: 2.6, stroke: "" });
        }
        neuron.paintHandle(pen, startOf(store.state), t("start"));
        if (paths[at]) paintBall(pen, ball(at), loss);
      },
      handles: () => [{ x: startOf(store.state)[0], y: startOf(store.state)[1], move }],
      click: move,
    }),
  );
  for (const chart of flats) {
    chart.element.addEventListener("pointerleave", () => hover(null));
    chart.element.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
      const { left, top } = chart.element.getBoundingClientRect();
      const point = chart.frame?.dataAt(clientX - left, clientY - top);
      const isOnMap = point && surfaces.some((one) => one && !Number.isNaN(heightAt(one, point)));
      hover(isOnMap && !buttons ? point : null);
    });
  }
  const curves = OFFERED.map((loss, at) =>
    curveChart(
      curveBoxes[at],
      store,
      loss,
      () => paths[at] && ball(at),
      () => maps.refresh(),
    ),
  );
  const solids = solid.solidCharts(store, solidBoxes, {
    surface: (at) => surfaces[at],
    paths: (at) => [paths[at] ?? []].flat().map((path) => ({ ...path, color: "ink" })),
    marks: (at) => [
      { point: paths[at] && ball(at), color: OFFERED[at] },
      { point: hovered, color: "panel" },
    ],
    summary,
    hover,
  });

  function repaint() {
    for (const chart of [...flats, ...curves]) chart.repaint();
    solids.moveMarks();
  }
  store.watch(["time", ...DESCENT_KEYS], repaint);

  // Two views, so that neither waits for the other's reply during a drag.
  const maps = new View(store, {
    within: element,
    keys: [...DESCENT_KEYS, "height"],
    ask: (state) =>
      gridsOf(
        requestsOf(
          state,
          curves.some(({ isHeld }) => isHeld),
        )[0],
      ),
    show(grids, { space, height }) {
      if (drawn[0] === grids && drawn[1] === height) return;
      const titles = [
        ...(space === "logit" ? [t("Logit z"), t("Label y")] : neuron.TITLES),
        height === "values" ? t("Loss") : t("Gradient size"),
      ];
      const axes = String([titles, grids.x[0], Object.keys(grids)]);
      const hasNewAxes = axes !== drawn[2];
      drawn = [grids, height, axes];
      surfaces = OFFERED.map((loss) => {
        if (!(loss in grids)) return undefined;
        const { plateau, [height]: heights } = partOf(grids, loss);
        return { x: grids.x, y: grids.y, heights, plateau, loss, titles };
      });
      for (const chart of flats) hasNewAxes ? chart.redraw() : chart.repaint();
      solids.update();
    },
  });
  new View(store, {
    within: element,
    keys: DESCENT_KEYS,
    ask: (state) => descentOf(requestsOf(state)[1]),
    show(reply, state) {
      const { space, label, steps } = state;
      const reach = neuron.spanFor(startOf(state)).max;
      paths = OFFERED.map((loss) => {
        if (!(loss in reply)) return undefined;
        const path = partOf(reply, loss);
        const { weights, biases } = path;
        const isOff = [weights, biases].some((trail) => Math.abs(trail[trail.length - 1]) > reach);
        const story = `${descentStory(path, steps)}${isOff ? ` ${t("The ball ends off the map.")}` : ""}`;
        fillSlots({ [`${loss}.steps`]: story }, element);
        return space === "logit"
          ? { x: biases, y: biases.map(() => label) }
          : { x: weights, y: biases };
      });
      repaint();
      solids.update();
    },
  });
}
