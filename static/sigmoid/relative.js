// Several logits: only their differences matter.

import { Chart } from "../shared/chart/chart.js";
import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { number } from "../shared/state/schema.js";
import { disable } from "../shared/ui/controls.js";
import { byId, fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { letter, plain, precise, reachFor, rounded } from "../shared/ui/numbers.js";
import { Rows } from "../shared/ui/rows.js";
import { logitsOf, offsetOf, withLogit, withOutcome, withoutOutcome } from "./logits.js";
import { LARGEST, MOST_LOGITS } from "./state.js";
import { relativeStory } from "./stories.js";

const BAR = 0.3;

/** @param {import("../shared/state/store.js").Store} store */
export function startRelative(store) {
  const isPinned = (/** @type {number} */ index) =>
    store.state.pinned && index === store.state.logits.length - 1;

  /** @param {number} index @param {number} value */
  function setLogit(index, value) {
    if (!isPinned(index)) store.set(withLogit(store.state, index, value));
  }

  const table = new Rows("logit-table", {
    name: letter,
    editable: [
      {
        label: t("Logit"),
        get: (index) => logitsOf(store.state)[index],
        set: setLogit,
        check: (value) =>
          number(offsetOf(store.state) - LARGEST, offsetOf(store.state) + LARGEST)(value),
      },
    ],
    results: ["", ""],
    remove: (index) => store.set(withoutOutcome(store.state, index)),
  });
  byId("add-logit").addEventListener("click", () => store.set(withOutcome(store.state)));
  store.watch(["logits", "shift", "pinned"], ({ logits, pinned }) => {
    table.show(logits.length, 2);
    for (const [index, { inputs }] of table.rows.entries()) inputs[0].disabled = isPinned(index);
    byId("add-logit").disabled = logits.length === MOST_LOGITS;
    disable("shift", pinned);
  });

  const view = new View(store, {
    tabs: ["relative"],
    keys: ["logits", "shift", "pinned"],
    ask: (state) => post("softmax", { logits: logitsOf(state) }),
    show(reply, state) {
      table.fill(
        (index) => [reply.probabilities, reply.ratios].map((values) => precise(values[index], 6)),
        state.logits.length,
      );
      fillSlots({ relativeStory: relativeStory(logitsOf(state), reply) });
      for (const chart of charts) chart.update();
    },
  });

  /** @param {string} title @param {number[]} range */
  function figure(title, range) {
    const tickvals = [...store.state.logits.keys()];
    const xaxis = {
      title: t("Outcome"),
      range: [-0.6, tickvals.length - 0.4],
      tickvals,
      ticktext: tickvals.map(letter),
      showgrid: false,
      zeroline: false,
    };
    return view.shown && { traces: [], layout: { xaxis, yaxis: { title, range } } };
  }

  const charts = [
    new Chart("logit-bars", {
      figure: () =>
        figure(
          t("Logit"),
          [-1, 1].map((side) => side * reachFor(8, logitsOf(store.state))),
        ),
      paint(pen) {
        logitsOf(store.state).forEach((logit, index) => {
          pen.rect(index - BAR, 0, index + BAR, logit, {
            fill: logit < 0 ? "no-fill" : "yes",
            opacity: 0.85,
          });
          if (!isPinned(index)) pen.handle(index, logit);
          pen.text(index, logit, plain(logit, 3), { dy: logit < 0 ? 18 : -18 });
        });
      },
      handles: () =>
        logitsOf(store.state).map((logit, index) => ({
          x: index,
          y: logit,
          reach: 24,
          move: (_x, y) => setLogit(index, rounded(y, 1)),
        })),
    }),
    new Chart("probability-bars", {
      figure: () => figure(t("Probability"), [0, 1.08]),
      paint(pen) {
        view.shown.reply.probabilities.forEach((p, index) => {
          pen.rect(index - BAR, 0, index + BAR, p, { fill: "edge" });
          pen.text(index, p, precise(p, 3), { dy: -10 });
        });
      },
    }),
  ];
}
