// Several logits: only their differences matter.

import { Chart } from "../shared/chart/chart.js";
import { post } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { disable } from "../shared/ui/controls.js";
import { byId, fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { letter, plain, precise, reachFor, rounded } from "../shared/ui/numbers.js";
import { Rows } from "../shared/ui/rows.js";
import { MOST_LOGITS, moderate } from "./state.js";

const BAR = 0.3;

/** What is added to every logit. @param {import("../shared/state/store.js").State} state */
const offsetOf = ({ logits, shift, pinned }) => (pinned ? -logits.at(-1) : shift);

/** @param {import("../shared/state/store.js").State} state @returns {number[]} */
const logitsOf = (state) => state.logits.map((logit) => logit + offsetOf(state));

/** @param {import("../shared/state/store.js").State} state @param {any} reply of /softmax */
function story(state, { probabilities, ratios }) {
  const logits = logitsOf(state);
  if (logits.length === 2 && logits[1] === 0) {
    return t("With two outcomes and the second at 0, this is the sigmoid: σ({x}) = {p}.", {
      x: plain(logits[0]),
      p: precise(probabilities[0], 6),
    });
  }
  return t(
    "A's logit minus {last}'s is {gap}, so their odds are {ratio} to 1. Shift all the logits and no probability moves.",
    {
      last: letter(logits.length - 1),
      gap: plain(logits[0] - logits.at(-1)),
      ratio: precise(ratios[0], 4),
    },
  );
}

/** @param {import("../shared/state/store.js").Store} store */
export function startRelative(store) {
  let probabilities = null;
  const isPinned = (/** @type {number} */ index) =>
    store.state.pinned && index === store.state.logits.length - 1;

  /** @param {number} index @param {number} value */
  function setLogit(index, value) {
    if (isPinned(index)) return;
    store.set({
      logits: store.state.logits.with(index, rounded(value - offsetOf(store.state), 12)),
    });
  }

  const table = new Rows("logit-table", {
    name: letter,
    editable: [
      {
        label: t("Logit"),
        get: (index) => logitsOf(store.state)[index],
        set: setLogit,
        check: moderate,
      },
    ],
    results: ["", ""],
    remove: (index) => store.set({ logits: store.state.logits.toSpliced(index, 1) }),
  });
  byId("add-logit").addEventListener("click", () =>
    store.set({ logits: [...store.state.logits, 0] }),
  );
  store.watch(["logits", "shift", "pinned"], ({ logits, pinned }) => {
    table.show(logits.length, 2);
    for (const [index, { inputs }] of table.rows.entries()) inputs[0].disabled = isPinned(index);
    byId("add-logit").disabled = logits.length === MOST_LOGITS;
    disable("shift", pinned);
  });

  keepLive(store, "relative", ["logits", "shift", "pinned"], async (state) => {
    const reply = await post("softmax", { logits: logitsOf(state) });
    probabilities = reply.probabilities;
    table.fill((index) =>
      [probabilities, reply.ratios].map((values) => precise(values[index] ?? null, 6)),
    );
    fillSlots({ relativeStory: story(state, reply) });
    for (const chart of charts) chart.update();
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
    return probabilities && { traces: [], layout: { xaxis, yaxis: { title, range } } };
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
        probabilities.forEach((p, index) => {
          pen.rect(index - BAR, 0, index + BAR, p, { fill: "edge" });
          pen.text(index, p, precise(p, 3), { dy: -10 });
        });
      },
    }),
  ];
}
