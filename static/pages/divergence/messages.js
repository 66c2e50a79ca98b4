// Messages drawn from P, sent in the code made for Q.

import { Chart } from "../../shared/chart/chart.js";
import { wantsLessMotion } from "../../shared/chart/theme.js";
import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { byId, fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { extent, roundUp, shortened } from "../../shared/ui/numbers.js";
import { pairOf } from "./state.js";
import { messagesStory } from "./stories.js";

const REVEAL_MILLISECONDS = 3500;
const SHOWN_MESSAGES = 12;

/** @param {import("../../shared/state/store.js").Store} store */
export function startMessages(store) {
  let traffic = null;
  let revealed = 1;
  let isSending = false;

  function reveal() {
    const began = performance.now();
    requestAnimationFrame(function frame() {
      revealed = Math.min(1, (performance.now() - began) / REVEAL_MILLISECONDS);
      if (revealed < 1) requestAnimationFrame(frame);
      chart.update();
    });
  }

  /** @param {unknown} reply of /divergence/messages @param {import("../../shared/state/store.js").State} state */
  function show(reply, state) {
    traffic = reply;
    const words = traffic.first
      .slice(0, SHOWN_MESSAGES)
      .map(
        (index) =>
          `${shortened(state.outcomes[index][0], 8)}→${shortened(traffic.codes[index] ?? "?", 12)}`,
      );
    fillSlots({ firstMessages: `${words.join("  ")} …`, messagesStory: messagesStory(traffic) });
    if (isSending && !wantsLessMotion()) reveal();
    else chart.redraw();
    isSending = false;
  }

  byId("send").addEventListener("click", () => {
    isSending = true;
    store.set({ seed: store.state.seed + 1 });
  });

  const chart = new Chart("traffic", {
    figure() {
      if (!traffic) return null;
      const top = roundUp(
        1.6 * extent([1, traffic.entropy, traffic.ideal_limit, traffic.whole_bit_limit])[1],
      );
      const xaxis = {
        title: t("Messages sent"),
        type: "log",
        range: [0, Math.log10(traffic.sent.at(-1))],
        tickvals: [1, 10, 100, 1000],
      };
      return {
        traces: [],
        layout: { xaxis, yaxis: { title: t("Mean bits per message"), range: [0, top] } },
      };
    },
    lines() {
      const x = traffic.sent.slice(0, Math.ceil(revealed * traffic.sent.length));
      const level = (/** @type {number} */ y) => ({ x: [1, traffic.sent.at(-1)], y: [y, y] });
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

  return new View(store, {
    tabs: ["messages"],
    keys: ["outcomes", "seed"],
    ask: (state) => post("divergence/messages", { ...pairOf(state), seed: state.seed }),
    show,
    // The editor already says what is wrong with the values.
    report() {},
  });
}
