// Codes compared by mean length.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { asText } from "../shared/chart/plotly.js";
import { html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { extent, plain } from "../shared/ui/numbers.js";
import { ladderStory } from "./parts/code-stories.js";
import { outcomesView } from "./parts/outcomes.js";
import { askHuffman, askOwnCode, CODE_CONTROLS, SOURCE } from "./parts/source.js";

export const table = SOURCE;
export const page = { path: "entropy", state: { view: "ladder" } };
export const controls = CODE_CONTROLS;
export const parts = ["ladder"];

/** @param {import("../shared/state/store.js").StateOf<typeof table>} state */
async function ask(state) {
  const [{ probabilities, huffman }, { check }] = await Promise.all([
    askHuffman(state),
    askOwnCode(state),
  ]);
  const isAmbiguous = check?.kind === "ambiguous";
  const rungs = [
    { name: t("Fixed length"), bits: huffman.fixed_length, color: "truth" },
    {
      name: isAmbiguous ? t("Yours (ambiguous)") : t("Your code"),
      bits: check?.expected_length ?? Number.NaN,
      color: isAmbiguous ? "alert" : "truth",
    },
    { name: t("Huffman"), bits: huffman.expected_length, color: "yes" },
    { name: t("Entropy bound"), bits: huffman.entropy, color: "ink" },
  ].filter(({ bits }) => Number.isFinite(bits));
  return { rungs, probabilities, huffman };
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const story = html("p", { class: "story", "data-slot": "ladderStory" });
  const box = chartBox("ladder", t("Mean length of each code"), 15);
  element.append(story, box);

  const view = outcomesView(element, store, table, ask, ({ probabilities, huffman }) => {
    setText(story, ladderStory(probabilities, huffman));
    chart.redraw();
  });
  const chart = chartOf(view, box, {
    figure: ({ rungs }) => ({
      traces: [],
      layout: {
        xaxis: {
          title: t("Bits per symbol"),
          range: [0, 1.25 * extent(rungs.map(({ bits }) => bits))[1]],
        },
        yaxis: {
          range: [rungs.length - 0.4, -0.6],
          tickvals: [...rungs.keys()],
          ticktext: rungs.map(({ name }) => asText(name)),
          showgrid: false,
          zeroline: false,
          ticklabelstandoff: 6,
        },
      },
    }),
    paint(pen, { rungs, huffman }) {
      pen.vertical(huffman.entropy, { color: "ink", width: 1, dash: "dot" });
      rungs.forEach(({ bits, color }, row) => {
        pen.rect(0, row - 0.32, bits, row + 0.32, { fill: color });
        pen.text(bits, row, plain(bits, digits + 1), { dx: 7, anchor: "start", weight: 650 });
      });
    },
  });
}
