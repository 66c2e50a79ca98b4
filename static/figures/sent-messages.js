// Messages drawn from P, sent in the code made for Q.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { wantsLessMotion } from "../shared/chart/theme.js";
import { post } from "../shared/net/api.js";
import { integer } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { extent, roundUp, shortened } from "../shared/ui/numbers.js";
import { messagesStory } from "./parts/cost-stories.js";
import { outcomesView } from "./parts/outcomes.js";
import { descentButton, PAIR, PAIR_CONTROLS, pairOf } from "./parts/pair.js";

/** @import { StateOf, Table } from "../shared/state/store.js" */

const REVEAL_MILLISECONDS = 3500;
const SHOWN_MESSAGES = 12;

/** @satisfies {Table} */
export const table = { ...PAIR, seed: [0, integer(0, 2 ** 32 - 1)] };
export const page = { path: "divergence", state: { view: "messages" } };
export const controls = { ...PAIR_CONTROLS, play: descentButton(askTraffic) };
export const parts = ["send", "traffic"];

/** @param {StateOf<typeof table>} state */
export function askTraffic(state) {
  return post("divergence/messages", { ...pairOf(state), seed: state.seed });
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const send = html(
    "button",
    { type: "button", class: "primary", "data-control": "send" },
    t("Send 5,000 messages"),
  );
  const hint = html(
    "span",
    { class: "hint" },
    t("Messages are drawn from P and sent in the code made for Q."),
  );
  const first = html("p", { class: "bits", "data-slot": "firstMessages" });
  const story = html("p", { class: "story", "data-slot": "messagesStory" });
  const box = chartBox("traffic", t("Mean cost of the messages so far"), 19);
  element.append(html("div", { class: "row" }, send, hint), first, box, story);

  let revealed = 1;
  let isSending = false;

  function unroll() {
    const began = performance.now();
    requestAnimationFrame(function frame() {
      revealed = Math.min(1, (performance.now() - began) / REVEAL_MILLISECONDS);
      if (revealed < 1) requestAnimationFrame(frame);
      chart.update();
    });
  }

  const view = outcomesView(element, store, table, askTraffic, (traffic, state) => {
    const words = traffic.first
      .slice(0, SHOWN_MESSAGES)
      .map(
        (index) =>
          `${shortened(state.outcomes[index][0], 8)}→${shortened(traffic.codes[index] ?? "?", 12)}`,
      );
    setText(first, `${words.join("  ")} …`);
    setText(story, messagesStory(traffic));
    if (isSending && !wantsLessMotion()) unroll();
    else chart.redraw();
    isSending = false;
  });

  send.addEventListener("click", () => {
    isSending = true;
    store.set({ seed: store.state.seed + 1 });
  });

  const chart = chartOf(view, box, {
    figure(traffic) {
      const top = roundUp(
        1.6 * extent([1, traffic.entropy, traffic.ideal_limit, traffic.whole_bit_limit])[1],
      );
      const xaxis = {
        title: t("Messages sent"),
        type: "log",
        range: [0, Math.log10(extent(traffic.sent)[1])],
        tickvals: [1, 10, 100, 1000],
      };
      return {
        traces: [],
        layout: { xaxis, yaxis: { title: t("Mean bits per message"), range: [0, top] } },
      };
    },
    lines(traffic) {
      const x = traffic.sent.slice(0, Math.ceil(revealed * traffic.sent.length));
      const level = (/** @type {number} */ y) => ({ x: [1, extent(traffic.sent)[1]], y: [y, y] });
      return [
        { x, y: traffic.ideal, style: { color: "cross_entropy" }, name: t("Ideal words") },
        {
          ...level(traffic.ideal_limit),
          style: { color: "cross_entropy", width: 1.25, dash: "dot" },
          name: "H(P, Q)",
        },
        { x, y: traffic.whole_bits, style: { color: "ink", width: 1.5 }, name: t("Whole bits") },
        {
          ...level(traffic.entropy),
          style: { color: "truth", width: 1.5, dash: "dash" },
          name: "H(P)",
        },
      ];
    },
  });
}
