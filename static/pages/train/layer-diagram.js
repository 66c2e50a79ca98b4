// A softmax layer as a picture: one neuron for each class, and the shares that they get.

import { classColor, classGlyph, MAX_DRAWN_CLASSES } from "../../shared/chart/classes.js";
import { byId, setText, svg } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, fixed } from "../../shared/ui/numbers.js";
import { drawInputs, showWires } from "./diagram.js";

const NODE = { x: 132, width: 52, height: 16 };
const BAR = { left: 174, width: 44 };

/**
 * @param {string[]} features @param {number} count of classes
 * @param {number} chosen the class whose weights are on show
 * @param {boolean} isHard whether the largest logit takes all
 * @returns {import("./diagram.js").Show}
 */
export function drawLayer(features, count, chosen, isHard) {
  const length = Math.min(count, MAX_DRAWN_CLASSES);
  const first = clamp(chosen - 2, 0, count - length);
  const inputs = drawInputs(features, 62);
  const rows = Array.from({ length }, (_, at) => {
    const index = first + at;
    const y = 73 + Math.min(34, 112 / length) * (at - (length - 1) / 2);
    const color = `var(--${count > length ? "muted" : classColor(index)})`;
    const wires = inputs.wiresTo(NODE.x - NODE.width / 2, y);
    const bar = svg("rect", { x: BAR.left, y: y - 5, height: 10, fill: color });
    const logit = svg("text", { x: NODE.x + 5, y, class: "small value" });
    const output = svg("text", { x: 240, y, class: "small value" });
    const corner = { x: NODE.x - NODE.width / 2, y: y - NODE.height / 2 };
    const mark = svg("text", { x: corner.x + 8, y }, count > length ? "" : classGlyph(index));
    mark.style.fill = color;
    const parts = [
      svg("g", { class: index !== chosen && "faint" }, ...wires),
      svg("path", { class: "link", d: `M${NODE.x} ${y}H${BAR.left}` }),
      svg("rect", { ...NODE, ...corner, rx: 8, class: index === chosen ? "node chosen" : "node" }),
      svg("rect", { class: "node", x: BAR.left, y: y - 5, width: BAR.width, height: 10 }),
      ...[mark, bar, logit, output],
    ];
    return { index, wires, bar, logit, output, parts };
  });
  byId("diagram").replaceChildren(
    ...inputs.labels,
    ...rows.flatMap(({ parts }) => parts),
    svg("text", { x: NODE.x, y: 8 }, t("logit z")),
    svg("text", { x: 214, y: 8 }, isHard ? t("answer") : t("softmax")),
  );
  return (neurons, logits, outputs) => {
    for (const { index, wires, bar, logit, output } of rows) {
      showWires(wires, neurons[index]);
      bar.setAttribute("width", (BAR.width * outputs[index] || 0).toFixed(1));
      setText(logit, fixed(logits[index], 1));
      setText(output, fixed(outputs[index], isHard ? 0 : 3));
    }
  };
}
