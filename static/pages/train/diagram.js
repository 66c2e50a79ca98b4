// The neuron as a picture: inputs, weighted wires, the sum and the sigmoid.

import { leaning } from "../../figures/parts/race/shading.js";
import { byId, setText, svg } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, evenly, fixed } from "../../shared/ui/numbers.js";

const MAX_INPUTS = 8;
const LONGEST_NAME = 17;
const SUM = { x: 138, y: 66 };
const CURVE = { left: 176, width: 76, top: 42, height: 48, reach: 8 };

/** @param {number} logit @param {number} output @returns {[number, number]} */
const onCurve = (logit, output) => [
  CURVE.left + (CURVE.width * (clamp(logit / CURVE.reach, -1, 1) + 1)) / 2,
  CURVE.top + CURVE.height * (1 - output),
];
const SIGMOID = evenly(-CURVE.reach, CURVE.reach, 41).map((logit) =>
  onCurve(logit, leaning(logit)),
);
const THRESHOLD = [onCurve(-CURVE.reach, 0), onCurve(0, 0), onCurve(0, 1), onCurve(CURVE.reach, 1)];

/** @typedef {import("../../figures/parts/race/layer.js").Neuron} Neuron */
/** @typedef {(neurons: Neuron[], logits: number[], outputs: number[]) => void} Show puts new numbers on a picture */

/** The inputs' names, and wires from them. @param {string[]} features @param {number} widest the room for a name */
export function drawInputs(features, widest) {
  const most = Math.floor((LONGEST_NAME * widest) / 96);
  const half = Math.floor(most / 2);
  const names = features
    .slice(0, MAX_INPUTS)
    .map((name) => (name.length > most ? `${name.slice(0, half)}…${name.slice(-half)}` : name));
  if (features.length > MAX_INPUTS) names[MAX_INPUTS - 1] = "⋮";
  names.push(t("bias"));
  const longest = Math.max(...names.map((name) => name.length));
  const left = clamp(12 + 7 * longest, 36, widest);
  const nameClass = 12 + 7 * longest > widest ? "input long" : "input";
  const gap = Math.min(38, 118 / (names.length - 1));
  const heights = names.map((_, index) => SUM.y + gap * (index - (names.length - 1) / 2));
  return {
    labels: names.map((name, index) =>
      svg("text", { x: left - 5, y: heights[index], class: nameClass }, name),
    ),
    wiresTo: (/** @type {number} */ x, /** @type {number} */ y) =>
      heights.map((from) => {
        const bend = (left + x) / 2;
        const d = `M${left} ${from}C${bend} ${from} ${bend - 10} ${y} ${x} ${y}`;
        return svg("path", { class: "wire", d });
      }),
  };
}

/** @param {SVGElement[]} wires the last is the bias's @param {Neuron} neuron */
export function showWires(wires, { weights, bias }) {
  [...weights.slice(0, wires.length - 1), bias].forEach((size, index) => {
    wires[index].setAttribute("stroke-width", (0.7 + 6 * Math.tanh(Math.abs(size) / 4)).toFixed(1));
    wires[index].classList.toggle("negative", size < 0);
    wires[index].classList.toggle("zero", size === 0);
  });
}

/**
 * @param {string[]} features
 * @param {boolean} isHard whether a threshold stands in place of the sigmoid
 * @returns {Show}
 */
export function drawDiagram(features, isHard) {
  const inputs = drawInputs(features, 96);
  const wires = inputs.wiresTo(SUM.x, SUM.y);
  const marker = svg("circle", { class: "marker", r: 4.5 });
  const logitText = svg("text", { x: SUM.x, y: 112, class: "value" });
  const outputText = svg("text", { x: CURVE.left + CURVE.width / 2, y: 112, class: "value" });
  byId("diagram").replaceChildren(
    ...wires,
    ...inputs.labels,
    svg("path", { class: "link", d: `M${SUM.x} ${SUM.y}H${CURVE.left}` }),
    svg("circle", { class: "node", cx: SUM.x, cy: SUM.y, r: 17 }),
    svg("text", { x: SUM.x, y: SUM.y, class: "symbol" }, "Σ"),
    svg("rect", {
      class: "node",
      x: CURVE.left - 6,
      y: CURVE.top - 8,
      width: CURVE.width + 12,
      height: CURVE.height + 16,
      rx: 7,
    }),
    svg("polyline", {
      class: "link",
      points: (isHard ? THRESHOLD : SIGMOID).join(" "),
    }),
    svg("text", { x: CURVE.left + 8, y: CURVE.top + 5, class: "symbol" }, isHard ? "" : "σ"),
    svg("text", { x: SUM.x, y: 24 }, t("logit z")),
    svg(
      "text",
      { x: CURVE.left + CURVE.width / 2, y: 24 },
      isHard ? t("answer") : t("probability"),
    ),
    marker,
    logitText,
    outputText,
  );
  return ([neuron], [logit], [probability]) => {
    showWires(wires, neuron);
    const [x, y] = onCurve(logit, probability);
    marker.setAttribute("cx", x.toFixed(1));
    marker.setAttribute("cy", y.toFixed(1));
    marker.classList.toggle("negative", logit < 0);
    setText(logitText, fixed(logit));
    setText(outputText, fixed(probability, isHard ? 0 : 3));
  };
}
