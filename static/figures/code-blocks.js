// Coding several symbols at a time closes the gap to the entropy.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { sized } from "../shared/chart/theme.js";
import { post } from "../shared/net/api.js";
import { t } from "../shared/ui/i18n.js";
import { precise } from "../shared/ui/numbers.js";
import { outcomesView } from "./parts/outcomes.js";
import { SOURCE, SOURCE_CONTROLS, sourceOf } from "./parts/source.js";

export const table = SOURCE;
export const page = { path: "entropy", state: { view: "ladder" } };
export const controls = SOURCE_CONTROLS;
export const parts = ["blocks"];

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const box = chartBox("blocks", t("Bits per symbol against block length"), 17);
  element.append(box);

  const view = outcomesView(
    element,
    store,
    table,
    async (state) => {
      const blocks = await post("huffman/blocks", sourceOf(state));
      return { ...blocks, sizes: blocks.lengths.map((_, index) => index + 1) };
    },
    () => chart.redraw(),
  );
  const chart = chartOf(view, box, {
    figure: (blocks) => ({
      traces: [],
      layout: {
        xaxis: {
          title: t("Symbols in a block, k"),
          range: [0.6, blocks.lengths.length + 0.4],
          dtick: 1,
        },
        yaxis: {
          title: t("Bits per symbol"),
          range: [blocks.entropy - 0.08, blocks.entropy + 1.15],
        },
      },
    }),
    lines: (blocks) => [
      { x: blocks.sizes, y: blocks.lengths, style: { color: "yes" }, name: t("Huffman") },
      {
        x: [0, 99],
        y: [blocks.entropy, blocks.entropy],
        style: { color: "ink", width: 1.5 },
        name: t("Entropy"),
      },
      {
        x: blocks.sizes,
        y: blocks.sizes.map((size) => blocks.entropy + 1 / size),
        style: { color: "muted", width: 1.25, dash: "dash" },
        name: t("Never above H + 1/k"),
      },
    ],
    paint(pen, blocks) {
      const isRoomy = pen.frame.left(1) - pen.frame.left(0) > sized(48);
      blocks.lengths.forEach((length, index) => {
        pen.dot(index + 1, length, { fill: "yes" });
        if (isRoomy || index % 2 === 0)
          pen.text(index + 1, length, precise(length, Math.min(digits, 4)), { dy: -14 });
      });
    },
  });
}
