// A code of the user's own: its verdict, and the bit strings that it claims.

import { Chart } from "../../shared/chart/chart.js";
import { Refusal } from "../../shared/net/api.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { plain, shortened } from "../../shared/ui/numbers.js";
import { codeStory } from "./stories.js";

const KINDS = {
  prefix_free: t("Prefix-free"),
  uniquely_decodable: t("Uniquely decodable"),
  ambiguous: t("Ambiguous"),
};
const MOST_DRAWN_DEPTH = 8;

/** @param {import("./codes.js").Coding} coding */
function verdict({ outcomes, own, check }) {
  if (!check) return t("Type a word of 0s and 1s for each outcome in the table.");
  if (check instanceof Refusal) {
    const row = check.location.findLast(Number.isInteger);
    return row === undefined ? check.message : `${outcomes[row][0]}: ${check.message}`;
  }
  return codeStory(check, own.codes, (rows) =>
    rows.map((row) => outcomes[Number(row)][0]).join(" "),
  );
}

/** @returns {(coding: import("./codes.js").Coding) => void} */
export function startOwnCode() {
  let coding = null;

  const words = () =>
    coding.outcomes
      .map(([name], index) => ({ name, word: coding.own?.codes[index] }))
      .filter(({ word }) => /^[01]+$/.test(word));
  const chart = new Chart("kraft", {
    figure: () =>
      coding && {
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
              Math.min(MOST_DRAWN_DEPTH, Math.max(2, ...words().map(({ word }) => word.length))) +
                0.6,
              0.4,
            ],
            dtick: 1,
            showgrid: false,
          },
        },
      },
    paint(pen) {
      for (const { name, word } of words()) {
        const [width, depth] = [2 ** -word.length, Math.min(word.length, MOST_DRAWN_DEPTH)];
        const left = Number.parseInt(word.slice(0, 40), 2) * 2 ** -Math.min(40, word.length);
        pen.rect(left, depth, left + width, MOST_DRAWN_DEPTH + 1, { fill: "truth", opacity: 0.12 });
        pen.rect(left, depth - 0.42, left + width, depth + 0.42, {
          fill: "truth",
          stroke: width > 0.005 ? "panel" : null,
          opacity: 0.6,
        });
        if (width > 0.06) pen.text(left + width / 2, depth, `${shortened(name, 8)} ${word}`);
      }
    },
  });

  return (latest) => {
    coding = latest;
    const { kind, expected_length: length, kraft_sum: kraft } = coding.check ?? {};
    fillSlots({
      kind: KINDS[kind] ?? "–",
      ownLength: kind ? `${plain(length, 7)} ${t("bits")}` : "–",
      kraft: kind ? plain(kraft, 12) : "–",
      ownStory: verdict(coding),
    });
    chart.update();
  };
}
