// A code of the user's own: its verdict, and messages sent in it.

import { visible } from "../distribution/paste.js";
import { Chart } from "../shared/chart/chart.js";
import { newest, post, Refusal } from "../shared/net/api.js";
import { byId, fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { plain, shortened, whole } from "../shared/ui/numbers.js";

const KINDS = {
  prefix_free: t("Prefix-free"),
  uniquely_decodable: t("Uniquely decodable"),
  ambiguous: t("Ambiguous"),
};
const MOST_DRAWN_DEPTH = 8;

/** @param {string[][]} outcomes @param {string[]} symbols */
const spelt = (outcomes, symbols) => symbols.map((index) => outcomes[index][0]).join(" ");

/** @param {import("./codes.js").Coding} coding */
function verdict({ outcomes, check }) {
  if (!check) return t("Type a word of 0s and 1s for each outcome in the table.");
  if (check instanceof Refusal) {
    const row = check.location.findLast(Number.isInteger);
    return row === undefined ? check.message : `${outcomes[row][0]}: ${check.message}`;
  }
  if (check.ambiguity) {
    const [first, second] = check.ambiguity.readings.map((reading) => spelt(outcomes, reading));
    return t(
      "The bits {bits} can be read as “{first}” or as “{second}”, so a receiver cannot tell what was sent.",
      { bits: check.ambiguity.bits, first, second },
    );
  }
  if (check.expected_length === Infinity)
    return t("An outcome that can happen has no word yet, so it could never be sent.");
  if (check.prefix) {
    const [first, second] = check.prefix.map((index) => outcomes[index][0]);
    return t(
      "The word for {second} starts with the word for {first}, so a receiver has to look ahead. Still, no message can be read in two ways.",
      { first, second },
    );
  }
  return check.kraft_sum < 1
    ? t(
        "No word is the start of another, so each can be read as soon as it ends. The Kraft sum is under 1, so some word could be shorter.",
      )
    : t(
        "No word is the start of another, so each can be read as soon as it ends. The Kraft sum is 1, so no bit string is wasted.",
      );
}

/** Split a message into outcomes, taking the longest name each time. @param {string} message @param {string[][]} outcomes */
function symbolsOf(message, outcomes) {
  const byLength = outcomes
    .map(([name], index) => ({ name, index }))
    .filter(({ name }) => name)
    .sort((a, b) => b.name.length - a.name.length);
  const text = visible(message.normalize("NFC"));
  const symbols = [];
  for (let at = 0; at < text.length; ) {
    const found = byLength.find(({ name }) => text.startsWith(visible(name), at));
    if (found) symbols.push(String(found.index));
    else if (!"␣↵⇥,".includes(text[at])) {
      const msg = t("{name} is not one of the outcomes.", {
        name: `“${shortened(text.slice(at).split(/[␣↵⇥]/)[0], 20)}”`,
      });
      throw new Refusal({ loc: [], type: "unknown_symbol", msg });
    }
    at += found?.name.length ?? 1;
  }
  return symbols;
}

/** @param {import("../distribution/editor.js").Editor} editor @returns {(coding: import("./codes.js").Coding) => void} */
export function startOwnCode(editor) {
  const { store } = editor;
  let coding = null;

  /** @param {string} key @param {string} slot @param {(text: string) => Promise<string>} translate */
  function translator(key, slot, translate) {
    const run = newest(
      async () =>
        fillSlots({
          [slot]: coding?.own && store.state[key].trim() ? await translate(store.state[key]) : "",
        }),
      (refusal) => refusal && fillSlots({ [slot]: refusal.message }),
    );
    store.watch([key], run);
    return run;
  }

  const encode = translator("message", "encoded", async (text) => {
    const message = symbolsOf(text, coding.outcomes);
    const { bits } = await post("code/encode", { ...coding.own, message });
    return `${t("{bits} bits for {symbols} symbols:", { bits: whole(bits.length), symbols: whole(message.length) })}\n${bits}`;
  });
  const decode = translator("bits", "decoded", async (text) => {
    const { outcomes, own } = coding;
    const { readings } = await post("code/decode", { ...own, bits: text.replace(/\s/g, "") });
    const [first, second] = readings.map((reading) => spelt(outcomes, reading));
    return second ? t("“{first}” or “{second}”", { first, second }) : first;
  });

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

  byId("copy-huffman").addEventListener("click", () => {
    if (coding)
      store.set({
        outcomes: store.state.outcomes.map((row, index) =>
          row.with(2, coding.huffman.codes[index] ?? ""),
        ),
      });
  });

  return (latest) => {
    coding = latest;
    const { kind, expected_length: length, kraft_sum: kraft } = coding.check ?? {};
    fillSlots({
      kind: KINDS[kind] ?? "–",
      ownLength: kind ? `${plain(length, 7)} ${t("bits")}` : "–",
      kraft: kind ? plain(kraft) : "–",
      ownStory: verdict(coding),
    });
    chart.update();
    encode();
    decode();
  };
}
