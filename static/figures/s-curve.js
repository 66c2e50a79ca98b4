// Hours studied and passes: the S-curve through the points, and what each point costs.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { lineKey, markKey } from "../shared/chart/plotly.js";
import { onlyRefusal, post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { html, setText } from "../shared/ui/dom.js";
import { choices, slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES } from "../shared/ui/losses.js";
import { complain } from "../shared/ui/notices.js";
import { reachFor } from "../shared/ui/numbers.js";
import { actionButton } from "./parts/button.js";
import { Descent } from "./parts/s-curve/descent.js";
import { outputAxis } from "./parts/s-curve/drawing.js";
import { gripsOf, handlesOf, keyboardFor } from "./parts/s-curve/grips.js";
import { blocksOf, LINES, paintScene, paintStacks, storyOf } from "./parts/s-curve/scene.js";
import { MAX_HOURS, requestOf, TRUTH, table } from "./parts/s-curve/state.js";

/** @import { State, Store } from "./parts/s-curve/state.js" */

const MIN_TOTAL = 10;
/** @type {[string, string][]} */
const LOSS_OPTIONS = COMPARED_LOSSES.map((loss) => [loss, LOSS_NAMES[loss]]);

export { table };
export const page = { path: "loss", state: { view: "curve" } };
export const controls = {
  curveWeight: slider(t("Weight w"), { min: -5, max: 5, step: 0.05 }),
  curveBias: slider(t("Bias b"), { min: -30, max: 30, step: 0.1 }),
  threshold: slider(t("Threshold"), { min: 0.01, max: 0.99, step: 0.01 }),
  layers: choices(t("Show"), [
    ["line", t("Straight line")],
    ["curve", t("S-curve")],
    ["stems", t("Stems")],
    ["threshold", t("Threshold")],
    ["truth", t("True chance")],
    ["play", t("Play")],
  ]),
  stacks: choices(t("Losses to stack"), LOSS_OPTIONS),
  learner: choices(t("Loss that Play lowers"), LOSS_OPTIONS),
};
export const parts = ["s-curve", "loss-stacks", "descend", "draw-labels"];

/** @param {Store} store */
async function drawLabels(store) {
  const { students, draws } = store.state;
  const inputs = students.map(([hours]) => hours);
  try {
    const { labels } = await post("loss/curve/labels", { inputs, ...TRUTH, seed: draws + 1 });
    if (store.state.students === students)
      store.set({ students: inputs.map((hours, at) => [hours, labels[at]]), draws: draws + 1 });
  } catch (error) {
    complain(store, onlyRefusal(error).message);
  }
}

/** @param {State} state */
function sceneFigure({ layers }) {
  const names = { curve: "σ(wx + b)", line: t("Straight line"), truth: t("True chance") };
  const lines = /** @type {const} */ (["curve", "line", "truth"])
    .filter((layer) => layers.includes(layer))
    .map((layer) => lineKey(names[layer], LINES[layer]));
  const range = [-0.3, MAX_HOURS + 0.3];
  const yaxis = outputAxis(t("Chance of passing"), layers.includes("line") ? 0.24 : 0.14);
  return {
    traces: [markKey(t("Passed"), "class-1", "circle"), markKey(t("Failed"), "class-0"), ...lines],
    layout: {
      xaxis: { title: t("Hours studied, x"), range, dtick: 1, showgrid: false, zeroline: false },
      yaxis,
      dragmode: false,
    },
  };
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const descent = new Descent(store);
  const toggle = () => (descent.isPlaying ? descent.pause() : descent.play());
  const play = actionButton(t("Play"), toggle, { class: "primary" })(store, "descend");
  const again = actionButton(t("Draw the labels again"), () => drawLabels(store));
  const redraw = again(store, "draw-labels");
  const story = html("p", { class: "story" });
  const sceneBox = chartBox("s-curve", t("Passes against hours studied"), 21);
  const stacksBox = chartBox("loss-stacks", t("Each student's loss, stacked into the total"), 10.5);
  element.append(html("div", { class: "s-curve-head" }, play, redraw, story), sceneBox, stacksBox);

  /** The grip under the pointer or in focus. @type {number | undefined} */
  let pointed;
  function pointAt(/** @type {number | undefined} */ id) {
    if (id === pointed || scene.isHeld) return;
    pointed = id;
    for (const chart of [scene, stacks]) chart.repaint();
  }

  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: async (state) => ({
      state,
      reply: descent.measured ?? (await post("loss/curve", requestOf(state))),
    }),
    show: ({ reply, state }) => setText(story, storyOf(reply, state)),
  });
  const scene = chartOf(view, sceneBox, {
    figure: ({ state }) => sceneFigure(state),
    paint: (pen, shown) => paintScene(pen, store.state, shown, gripsOf(store), pointed),
    handles: () => handlesOf(store),
    hover: pointAt,
    released: () => stacks.releaseAxes(),
  });
  const stacks = chartOf(view, stacksBox, {
    figure: ({ reply, state }) => ({
      traces: [],
      layout: {
        xaxis: {
          title: t("Each student's loss, stacked into the total"),
          range: [0, reachFor(MIN_TOTAL, Object.values(reply.totals))],
          showgrid: false,
          zeroline: false,
          ticks: "outside",
        },
        yaxis: { range: [Math.max(1, state.stacks.length), 0], visible: false },
        margin: { t: 0 },
        dragmode: false,
      },
    }),
    paint: (pen, { reply, state }) => paintStacks(pen, reply, state, pointed),
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerdown"]))
    stacksBox.addEventListener(type, ({ clientX, clientY }) => {
      if (!stacks.frame || !view.shown) return;
      const { left, top } = stacksBox.getBoundingClientRect();
      const [x, y] = stacks.frame.dataAt(clientX - left, clientY - top);
      const blocks = blocksOf(view.shown.reply.reply, view.shown.state);
      pointAt(blocks.find(({ row, from, to }) => row === Math.floor(y) && from <= x && x < to)?.id);
    });
  stacksBox.addEventListener("mouseleave", () => pointAt(undefined));
  sceneBox.append(keyboardFor(store, pointAt));

  descent.onChange(() => {
    setText(play, descent.isPlaying ? t("Pause") : t("Play"));
    if (descent.isPlaying) stacks.holdAxes();
    else stacks.releaseAxes();
  });
  store.watch(["layers", "stacks"], (state) => {
    play.hidden = !state.layers.includes("play") || !state.layers.includes("curve");
    redraw.hidden = !state.layers.includes("truth");
    stacksBox.hidden = state.stacks.length === 0;
  });
  store.watch(Object.keys(table), () => {
    if (scene.isHeld) stacks.holdAxes();
    // A step of descent has its reply already, which paints it.
    if (!descent.isPlaying) scene.repaint();
  });
}
