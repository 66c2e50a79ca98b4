// Information, entropy as area, and the two-outcome curve.

import { Chart } from "../../shared/chart/chart.js";
import { post, remembering } from "../../shared/net/api.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, extent, plain, rounded, roundUp, shortened } from "../../shared/ui/numbers.js";
import { distributionBars } from "../distribution/bars.js";
import { UNIT_NAMES, withProbability } from "../distribution/outcomes.js";
import { sourceOf } from "./state.js";
import { informationStory } from "./stories.js";

const curveOf = remembering("entropy/curve");

/** @param {import("../../shared/state/store.js").State} state */
export async function askInformation(state) {
  const { unit, outcomes } = state;
  const [reply, curve] = await Promise.all([
    post("entropy", { ...sourceOf(state), unit }),
    curveOf({ unit }),
  ]);
  const [first, ...others] = reply.probabilities;
  const p = [first, others.reduce((a, b) => a + b, 0)];
  const pair = await post("entropy", { p, unit, normalize: true });
  return { ...reply, curve, pair, outcomes, unit: UNIT_NAMES[unit] };
}

/** @param {import("../distribution/editor.js").Editor} editor
 * @returns {(reply: Awaited<ReturnType<typeof askInformation>>) => void} */
export function startInformation(editor) {
  let shown = null;

  const area = new Chart("area", {
    figure() {
      if (!shown) return null;
      const seen = shown.information.filter((_, index) => shown.probabilities[index] > 1e-4);
      const top = roundUp(1.15 * Math.max(1, shown.max_entropy, extent(seen)[1]));
      return {
        traces: [],
        layout: {
          xaxis: {
            title: t("Probability (the total area is the entropy)"),
            range: [0, 1],
            showgrid: false,
          },
          yaxis: { title: t("Information ({unit})", shown), range: [0, top] },
        },
      };
    },
    underlay(pen) {
      let left = 0;
      shown.probabilities.forEach((p, index) => {
        if (p === 0) return;
        pen.rect(left, 0, left + p, shown.information[index], {
          fill: "truth",
          stroke: p > 0.004 ? "panel" : null,
          opacity: 0.55,
        });
        if (p > 0.04)
          pen.text(left + p / 2, 0, shortened(shown.outcomes[index][0], Math.ceil(45 * p)), {
            dy: -11,
          });
        left += p;
      });
    },
    lines: () => [
      { x: [0, 1], y: [shown.entropy, shown.entropy], style: { color: "ink" }, name: t("Entropy") },
      {
        x: [0, 1],
        y: [shown.max_entropy, shown.max_entropy],
        style: { color: "muted", width: 1.25, dash: "dash" },
        name: t("If uniform"),
      },
    ],
  });

  const twoOutcomes = new Chart("two-outcomes", {
    figure: () =>
      shown && {
        traces: [],
        layout: {
          xaxis: {
            title: t("Probability of {name}, against all the rest", {
              name: shortened(shown.outcomes[0][0], 12),
            }),
            range: [-0.03, 1.03],
          },
          yaxis: {
            title: t("Entropy ({unit})", shown),
            range: [-0.05, 1.1].map((share) => share * extent(shown.curve.entropy)[1]),
          },
        },
      },
    lines: () => [
      {
        x: shown.curve.p,
        y: shown.curve.entropy,
        style: { color: "ink" },
        name: t("Two outcomes"),
      },
    ],
    paint: (pen) => pen.handle(shown.probabilities[0], shown.pair.entropy),
    handles: () => [
      {
        x: shown.probabilities[0],
        y: shown.pair.entropy,
        move: (x) =>
          editor.setValues(1, withProbability(shown.probabilities, 0, clamp(rounded(x), 0, 1))),
      },
    ],
  });

  const charts = [
    distributionBars(
      editor,
      () => shown && { outcomes: shown.outcomes, sides: [shown.probabilities] },
    ),
    area,
    twoOutcomes,
  ];

  return (reply) => {
    shown = reply;
    fillSlots({
      entropy: `${plain(reply.entropy, 7)} ${reply.unit}`,
      maximum: `${plain(reply.max_entropy, 7)} ${reply.unit}`,
      perplexity: plain(reply.perplexity, 5),
      informationStory: informationStory(reply),
    });
    for (const chart of charts) chart.update();
  };
}
