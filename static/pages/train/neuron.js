// The neuron: its picture, its editable parameters and its formula in numbers.

import { layerOf, logitOf, neuronOf, neuronsOf, winnerOf } from "../../figures/parts/race/layer.js";
import { multiplication } from "../../figures/parts/race/rounding.js";
import { BIAS, weight } from "../../figures/parts/race/state.js";
import { classNames } from "../../shared/state/dataset.js";
import { bind, numberField } from "../../shared/ui/controls.js";
import { byId, html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { MISTAKE_DRIVEN } from "../../shared/ui/losses.js";
import { fixed, plain, rounded } from "../../shared/ui/numbers.js";
import { drawDiagram } from "./diagram.js";
import { drawLayer } from "./layer-diagram.js";
import { weightNames } from "./names.js";
import { startProbe } from "./probe.js";

const SLIDER = { min: -6, max: 6, step: 0.05 };
const MAX_TERMS = 5;

/** The formula as a sum, one term to a line. @param {import("../../figures/parts/race/layer.js").Neuron} neuron @param {number[]} inputs @param {number} logit @param {[string, string]} outputLine */
function showWorking({ weights, bias }, inputs, logit, outputLine) {
  const listed = weights.slice(0, weights.length > MAX_TERMS ? 2 : MAX_TERMS);
  const lines = listed.map((value, i) => multiplication(value, inputs[i]));
  if (listed.length < weights.length) {
    const rest = logit - logitOf({ weights: listed, bias }, inputs);
    lines.push([t("{count} more terms", { count: weights.length - listed.length }), fixed(rest)]);
  }
  lines.push([t("bias"), fixed(bias)], outputLine);
  const texts = lines.flat();
  const formula = byId("formula");
  if (formula.children.length !== texts.length) {
    formula.replaceChildren(
      ...texts.map((_, i) => html("span", { class: i >= texts.length - 2 && "total" })),
    );
  }
  for (const [index, text] of texts.entries()) setText(formula.children[index], text);
}

/** @param {number} logit @param {number} output @param {boolean} isHard @returns {[string, string]} */
function outputLineOf(logit, output, isHard) {
  if (isHard) return [`${plain(logit, 2)} ${output ? "≥" : "<"} 0 →`, String(output)];
  return [`σ(${fixed(logit)}) ${rounded(logit) === logit ? "=" : "≈"}`, fixed(output, 4)];
}

/** The same for one neuron of several. @type {typeof outputLineOf} */
function shareLineOf(logit, output, isHard) {
  if (!isHard) return [`exp(${fixed(logit)}) ÷ Σ exp(z) ≈`, fixed(output, 4)];
  const values = { logit: fixed(logit) };
  const verdict = output ? t("{logit} wins", values) : t("{logit} loses", values);
  return [`${verdict} →`, String(output)];
}

/** @param {number[]} logits */
const hardOutputs = (logits) =>
  logits.map((logit, at) => Number(logits.length > 1 ? at === winnerOf(logits) : logit >= 0));

/** @param {import("../../figures/parts/race/player.js").Player} player @param {import("../../figures/parts/race/points.js").Points} points */
export function startNeuron(player, points) {
  const { store } = player;
  let listed = "";
  /** @type {ReturnType<typeof parameterField>[]} */
  let fields = [];
  /** @type {import("./diagram.js").Show} */
  let showDiagram;
  const isHard = () => MISTAKE_DRIVEN.includes(player.onScreen.shown(store.state.focus).loss);
  let isDrawnHard = false;

  /** A start that was just typed is shown at once, before the server has answered. */
  function parameters() {
    const { ownStart, step } = store.state;
    const shapeOf = (/** @type {import("../../figures/parts/race/layer.js").Parameters} */ layer) =>
      String(neuronsOf(layer).map(({ weights }) => weights.length));
    const isTyped = step === 0 && ownStart && shapeOf(ownStart) === shapeOf(player.focused);
    return isTyped ? ownStart : player.focused;
  }

  const neuron = () => neuronOf(parameters(), player.neuron);

  /** @param {string} name @param {number} which */
  function parameterField(name, which) {
    /** @type {import("../../shared/ui/controls.js").Binding} */
    const binding = {
      get: () => (which === BIAS ? neuron().bias : neuron().weights[which]),
      set(value) {
        const { weights, bias } = neuron();
        const changed =
          which === BIAS ? { weights, bias: value } : { weights: weights.with(which, value), bias };
        player.pause();
        player.startFrom(layerOf(neuronsOf(parameters()).with(player.neuron, changed)));
      },
      check: weight,
      write: (value) =>
        Math.abs(value) >= 0.01 && Math.abs(value) < 1e4 ? fixed(value, 3) : plain(value, 3),
    };
    // The fields come and go with the features, so they cannot watch the store for good.
    const range = html("input", { type: "range", "aria-label": name, ...SLIDER });
    const typed = numberField(name, binding);
    const label = html("span", { class: "name", title: name }, name);
    const attributes = { class: "field", onfocusin: () => player.pause() };
    const element = html("div", attributes, label, range, typed.element);
    const markZero = () => element.classList.toggle("zero", binding.get() === 0);
    return { element, refreshers: [bind(range, binding), typed.refresh, markZero] };
  }

  function show() {
    if (!player.race) return;
    const { sample, neurons } = player.race;
    const parts = JSON.stringify([sample.features, neurons, player.neuron, isHard()]);
    if (parts !== listed) {
      listed = parts;
      fields = [...weightNames(player.race).map(parameterField), parameterField(t("bias"), BIAS)];
      byId("weights").replaceChildren(...fields.map(({ element }) => element));
      byId("about-levels").hidden = !sample.features.some((name) => name.includes("="));
      isDrawnHard = isHard();
      showDiagram =
        neurons > 1
          ? drawLayer(sample.features, neurons, player.neuron, isDrawnHard)
          : drawDiagram(sample.features, isDrawnHard);
    }
    for (const refresh of fields.flatMap((field) => field.refreshers)) refresh();
    showOutput();
  }
  player.onChange(show);
  // Waiting for the race would replace the fields later, under what is being typed.
  store.watch(["neuron"], show);

  const probed = () => Math.min(points.selected, player.onScreen.sample.x.length - 1);
  const logitsIn = (/** @type {import("../../figures/parts/race/race.js").Frame} */ frame) =>
    neuronsOf(frame).map((one) => logitOf(one, player.onScreen.sample.x[probed()]));
  const probedLogits = (/** @type {number} */ from) =>
    player.race?.shown(store.state.focus).frames.slice(from).map(logitsIn) ?? [];
  const probabilitiesOf = startProbe(store, probedLogits, showOutput);

  function showOutput() {
    if (!player.race) return;
    const { sample } = player.race;
    const frame = player.focused;
    const index = probed();
    const inputs = sample.x[index];
    const logits = logitsIn(frame);
    const outputs = isDrawnHard ? hardOutputs(logits) : probabilitiesOf(logits);
    // The last numbers stay until all the new ones are here, so that they always agree.
    if (outputs === undefined) return;
    showDiagram(neuronsOf({ weights: frame.scaled_weights, bias: frame.bias }), logits, outputs);
    setText(
      byId("probe-title"),
      t("For the ringed point, labelled {label}:", {
        label: classNames(sample.classes)[sample.y[index]],
      }),
    );
    const [logit, output] = [logits[player.neuron], outputs[player.neuron]];
    const line = (logits.length > 1 ? shareLineOf : outputLineOf)(logit, output, isDrawnHard);
    showWorking(neuronOf(frame, player.neuron), inputs, logit, line);
  }
}
