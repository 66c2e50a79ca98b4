// The neuron: its picture, its editable parameters and its formula in numbers.

import { classNames } from "../shared/state/dataset.js";
import { sliderField } from "../shared/ui/controls.js";
import { byId, html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { MISTAKE_DRIVEN } from "../shared/ui/losses.js";
import { fixed, plain, rounded } from "../shared/ui/numbers.js";
import { drawDiagram } from "./diagram.js";
import { logitOf } from "./experiment.js";
import { multiplication } from "./figures.js";
import { weightNames } from "./names.js";
import { startProbe } from "./probe.js";
import { BIAS, settingsOf, weight } from "./state.js";

const SLIDER = { min: -6, max: 6, step: 0.05 };
const MOST_TERMS = 5;

/** The formula as a sum, one term to a line. @param {import("./race.js").Frame} frame @param {number[]} inputs @param {number} logit @param {[string, string]} outputLine */
function showWorking({ weights, bias }, inputs, logit, outputLine) {
  const listed = weights.slice(0, weights.length > MOST_TERMS ? 2 : MOST_TERMS);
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

/** @param {import("./player.js").Player} player @param {import("./points.js").Points} points */
export function startNeuron(player, points) {
  const { store } = player;
  let listed = "";
  let fields = [];
  let showDiagram;
  const isHard = () => MISTAKE_DRIVEN.includes(player.race.shown(store.state.focus).loss);
  let isDrawnHard = false;

  /** A start that was just typed is shown at once, before the server has answered. */
  function parameters() {
    const { ownStart, step } = store.state;
    const isTyped = step === 0 && ownStart?.weights.length === player.focused.weights.length;
    return isTyped ? ownStart : player.focused;
  }

  /** @param {string} name @param {number} which */
  function parameterField(name, which) {
    const field = sliderField(name, SLIDER, {
      get: () => (which === BIAS ? parameters().bias : parameters().weights[which]),
      set(value) {
        const { weights, bias } = parameters();
        player.pause();
        player.startFrom(
          which === BIAS ? { weights, bias: value } : { weights: weights.with(which, value), bias },
        );
      },
      check: weight,
      write: (value) =>
        Math.abs(value) >= 0.01 && Math.abs(value) < 1e4 ? fixed(value, 3) : plain(value, 3),
    });
    field.element.addEventListener("focusin", () => player.pause());
    return field;
  }

  player.onChange(() => {
    if (!player.race) return;
    const { sample } = player.race;
    if (JSON.stringify(sample.features) !== listed || isHard() !== isDrawnHard) {
      listed = JSON.stringify(sample.features);
      fields = [...weightNames(player.race).map(parameterField), parameterField(t("bias"), BIAS)];
      byId("weights").replaceChildren(...fields.map(({ element }) => element));
      isDrawnHard = isHard();
      showDiagram = drawDiagram(sample.features, isDrawnHard);
    }
    for (const field of fields) field.refresh();
    showOutput();
  });

  const probed = () => Math.min(points.selected, player.race.sample.x.length - 1);
  const probedLogits = () =>
    player.race
      ?.shown(store.state.focus)
      .frames.map((frame) => logitOf(frame, player.race.sample.x[probed()])) ?? [];
  const probabilityOf = startProbe(store, probedLogits, showOutput);

  function showOutput() {
    if (!player.race) return;
    const { sample } = player.race;
    const frame = player.focused;
    const index = probed();
    const inputs = sample.x[index];
    const logit = logitOf(frame, inputs);
    const probability = isDrawnHard ? Number(logit >= 0) : probabilityOf(logit);
    // The last numbers stay until all the new ones are here, so that they always agree.
    if (probability === undefined) return;
    showDiagram(frame.scaled_weights, frame.bias, logit, probability);
    setText(
      byId("probe-title"),
      t("For the ringed point, labelled {label}:", {
        label: classNames(sample.classes)[sample.y[index]],
      }),
    );
    showWorking(frame, inputs, logit, outputLineOf(logit, probability, isDrawnHard));
  }

  return {
    start: {
      get: () => (store.state.ownStart ? "custom" : settingsOf(store.state).start),
      check: (/** @type {string} */ start) => start,
      set(/** @type {string} */ start) {
        if (start === "custom") return player.race && player.startFrom(player.focused);
        store.set({ start, ownStart: null });
        player.rewind();
      },
    },
  };
}
