// A code of the user's own: its verdict, and the bit strings that it claims.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { onlyRefusal, Refusal } from "../shared/net/api.js";
import { fillSlots, html } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { plain, shortened } from "../shared/ui/numbers.js";
import { actionButton } from "./parts/button.js";
import { codeStory } from "./parts/code-stories.js";
import { outcomesView } from "./parts/outcomes.js";
import { askHuffman, askOwnCode, CODE_CONTROLS, SOURCE } from "./parts/source.js";

/** @typedef {Awaited<ReturnType<typeof askOwnCode>>} OwnCode */

const KINDS = {
  prefix_free: t("Prefix-free"),
  uniquely_decodable: t("Uniquely decodable"),
  ambiguous: t("Ambiguous"),
};
const MAX_DRAWN_DEPTH = 8;

export const table = SOURCE;
export const page = { path: "entropy", state: { view: "own" } };
export const controls = {
  "huffman-code": actionButton(t("Fill in Huffman's code"), copyHuffman),
  ...CODE_CONTROLS,
};
export const parts = ["kraft"];

/** @param {import("../shared/state/store.js").Store} store */
async function copyHuffman(store) {
  const { outcomes, evenness } = store.state;
  const coding = await askHuffman({ outcomes, evenness }).catch(onlyRefusal);
  if (coding instanceof Refusal || store.state.outcomes !== outcomes) return;
  store.set({
    outcomes: coding.outcomes.map((row, at) => row.with(2, coding.huffman.codes[at] ?? "")),
  });
}

/** @param {OwnCode} own */
function verdict({ outcomes, codes, check, refusal }) {
  if (refusal) {
    const row = refusal.location.findLast(Number.isInteger);
    return row === undefined ? refusal.message : `${outcomes[Number(row)][0]}: ${refusal.message}`;
  }
  if (!check) return t("Type a word of 0s and 1s for each outcome in the table.");
  return codeStory(check, codes, (rows) => rows.map((row) => outcomes[Number(row)][0]).join(" "));
}

/** @param {OwnCode} own */
const wordsOf = ({ outcomes, codes }) =>
  outcomes
    .map(([name], index) => ({ name, word: codes[index] ?? "" }))
    .filter(({ word }) => /^[01]+$/.test(word));

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const labels = { kind: t("Your code is"), ownLength: t("Mean length"), kraft: t("Kraft sum") };
  const readouts = Object.entries(labels).map(([slot, label]) =>
    html(
      "div",
      { class: "readout" },
      html("dt", {}, label),
      html("dd", { "data-slot": slot }, "…"),
    ),
  );
  const box = chartBox("kraft", t("The share of all bit strings that each word takes"), 12);
  element.append(
    html("dl", { class: "readouts" }, ...readouts),
    html("p", { class: "story", "data-slot": "ownStory" }),
    box,
  );

  const view = outcomesView(element, store, table, askOwnCode, (own) => {
    const { check } = own;
    const texts = {
      kind: check ? KINDS[check.kind] : "–",
      ownLength: check ? `${plain(check.expected_length, digits + 1)} ${t("bits")}` : "–",
      kraft: check ? plain(check.kraft_sum, 2 * digits) : "–",
      ownStory: verdict(own),
    };
    fillSlots(texts, element);
  });

  chartOf(view, box, {
    figure: (own) => ({
      traces: [],
      layout: {
        xaxis: {
          title: t("Each word claims all bit strings that begin with it"),
          range: [0, 1],
          tickvals: [0, 0.25, 0.5, 0.75],
          ticktext: ["00…", "01…", "10…", "11…"],
        },
        yaxis: {
          title: t("Word length"),
          range: [
            Math.min(MAX_DRAWN_DEPTH, Math.max(2, ...wordsOf(own).map(({ word }) => word.length))) +
              0.6,
            0.4,
          ],
          dtick: 1,
          showgrid: false,
        },
      },
    }),
    paint(pen, own) {
      for (const { name, word } of wordsOf(own)) {
        const [width, depth] = [2 ** -word.length, Math.min(word.length, MAX_DRAWN_DEPTH)];
        const left = Number.parseInt(word.slice(0, 40), 2) * 2 ** -Math.min(40, word.length);
        pen.rect(left, depth, left + width, MAX_DRAWN_DEPTH + 1, { fill: "truth", opacity: 0.12 });
        pen.rect(left, depth - 0.42, left + width, depth + 0.42, {
          fill: "truth",
          stroke: width > 0.005 ? "panel" : undefined,
          opacity: 0.6,
        });
        if (width > 0.06) pen.text(left + width / 2, depth, `${shortened(name, 8)} ${word}`);
      }
    },
  });
}
