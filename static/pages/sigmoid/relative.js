// The softmax of several logits: only their differences matter, divided by the temperature.

import { letteredAxis, logitBars, paintBars } from "../../shared/chart/bars.js";
import { Chart } from "../../shared/chart/chart.js";
import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { number } from "../../shared/state/schema.js";
import { disable } from "../../shared/ui/controls.js";
import { byId, fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { letter, precise } from "../../shared/ui/numbers.js";
import { Rows } from "../../shared/ui/rows.js";
import { logitsOf, offsetOf, withLogit, withOutcome, withoutOutcome } from "./logits.js";
import { LARGEST, MOST_LOGITS } from "./state.js";
import { relativeStory } from "./stories.js";

/** @param {import("../../shared/state/store.js").Store} store */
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
    keys: ["logits", "shift", "pinned", "temperature"],
    ask: (state) => post("softmax", { logits: logitsOf(state), temperature: state.temperature }),
    show(reply, state) {
      table.fill(
        (index) => [reply.probabilities, reply.ratios].map((values) => precise(values[index], 6)),
        state.logits.length,
      );
      fillSlots({ relativeStory: relativeStory(logitsOf(state), state.temperature, reply) });
      for (const chart of charts) chart.update();
    },
  });

  const charts = [
    logitBars("logit-bars", {
      title: t("Outcome"),
      logits: () => view.shown && logitsOf(store.state),
      set: setLogit,
      isFixed: isPinned,
    }),
    new Chart("probability-bars", {
      figure: () =>
        view.shown && {
          traces: [],
          layout: {
            xaxis: letteredAxis(t("Outcome"), view.shown.state.logits.length),
            yaxis: { title: t("Probability"), range: [0, 1.08] },
          },
        },
      paint: (pen) =>
        paintBars(pen, [{ color: "edge", values: view.shown.reply.probabilities }], (p) =>
          precise(p, 3),
        ),
    }),
  ];
}
