// Codes compared by mean length, and blocks of symbols closing the gap.

import { Chart } from "../../shared/chart/chart.js";
import { asText } from "../../shared/chart/plotly.js";
import { sized } from "../../shared/chart/theme.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { extent, plain, precise } from "../../shared/ui/numbers.js";
import { ladderStory } from "./stories.js";

/** @param {import("./codes.js").Coding} coding @returns {{name: string, bits: number, color: string}[]} */
function rungsOf({ huffman, check }) {
  const isAmbiguous = check?.kind === "ambiguous";
  return [
    { name: t("Fixed length"), bits: huffman.fixed_length, color: "truth" },
    {
      name: isAmbiguous ? t("Yours (ambiguous)") : t("Your code"),
      bits: check?.expected_length,
      color: isAmbiguous ? "alert" : "truth",
    },
    { name: t("Huffman"), bits: huffman.expected_length, color: "yes" },
    { name: t("Entropy bound"), bits: huffman.entropy, color: "ink" },
  ].filter(({ bits }) => Number.isFinite(bits));
}

/** @returns {(coding: import("./codes.js").Coding) => void} */
export function startLadder() {
  let rungs = null;
  let blocks = null;

  const ladder = new Chart("ladder", {
    figure: () =>
      rungs && {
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
      },
    paint(pen) {
      pen.vertical(rungs.at(-1).bits, { color: "ink", width: 1, dash: "dot" });
      rungs.forEach(({ bits, color }, row) => {
        pen.rect(0, row - 0.32, bits, row + 0.32, { fill: color });
        pen.text(bits, row, plain(bits, 7), { dx: 7, anchor: "start", weight: 650 });
      });
    },
  });

  const sizes = () => blocks.lengths.map((_, index) => index + 1);
  const closing = new Chart("blocks", {
    figure: () =>
      blocks && {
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
      },
    lines: () => [
      { x: sizes(), y: blocks.lengths, style: { color: "yes" }, name: t("Huffman") },
      {
        x: [0, 99],
        y: [blocks.entropy, blocks.entropy],
        style: { color: "ink", width: 1.5 },
        name: t("Entropy"),
      },
      {
        x: sizes(),
        y: sizes().map((size) => blocks.entropy + 1 / size),
        style: { color: "muted", width: 1.25, dash: "dash" },
        name: t("Never above H + 1/k"),
      },
    ],
    paint(pen) {
      const isRoomy = pen.frame.left(1) - pen.frame.left(0) > sized(48);
      blocks.lengths.forEach((length, index) => {
        pen.dot(index + 1, length, { fill: "yes" });
        if (isRoomy || index % 2 === 0) pen.text(index + 1, length, precise(length), { dy: -14 });
      });
    },
  });

  return (coding) => {
    rungs = rungsOf(coding);
    fillSlots({ ladderStory: ladderStory(coding.probabilities, coding.huffman) });
    ladder.redraw();
    blocks = coding.blocks;
    closing.redraw();
  };
}
