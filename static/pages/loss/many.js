// Many examples: how much each adds to the mean loss and to its gradient.

import { barKeys, paintBars } from "../../shared/chart/bars.js";
import { Chart } from "../../shared/chart/chart.js";
import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES } from "../../shared/ui/losses.js";
import { percent, precise } from "../../shared/ui/numbers.js";
import { exampleRows } from "./example-rows.js";
import { anyLogit } from "./state.js";
import { sharesStory } from "./stories.js";

const MOST_LABELLED_BARS = 12;

/** @param {import("../../shared/state/store.js").Store} store */
export function startMany(store) {
  let parts = null;
  const table = exampleRows(store, {
    key: "rows",
    table: "example-table",
    button: "add-example",
    label: t("Logit x"),
    check: anyLogit,
    results: ["", ...COMPARED_LOSSES.flatMap((loss) => ["", loss, "", loss])],
  });

  new View(store, {
    tabs: ["many"],
    keys: ["rows"],
    ask: ({ rows }) =>
      post("loss/parts", {
        logits: rows.map(([logit]) => logit),
        labels: rows.map(([, label]) => label),
      }),
    show,
  });

  /** @param {any} reply of /loss/parts */
  function show(reply) {
    parts = reply;
    table.fill(
      (i) => [
        precise(parts.probabilities[i]),
        ...COMPARED_LOSSES.map((loss) => parts[loss]).flatMap(
          ({ values, shares, gradients, gradient_shares: pulls }) => [
            precise(values[i]),
            percent(shares[i]),
            precise(gradients[i]),
            percent(pulls[i]),
          ],
        ),
      ],
      parts.probabilities.length,
    );
    for (const loss of COMPARED_LOSSES) {
      fillSlots({
        [`${loss}.mean`]: precise(parts[loss].mean),
        [`${loss}.meanGradient`]: precise(parts[loss].mean_gradient),
      });
    }
    fillSlots({ manyStory: sharesStory(parts) });
    chart.update();
  }

  const series = () =>
    COMPARED_LOSSES.map((loss) => ({
      name: LOSS_NAMES[loss],
      color: loss,
      values: parts[loss].gradient_shares,
    }));

  const chart = new Chart("shares", {
    figure: () =>
      parts && {
        traces: barKeys(series()),
        layout: {
          xaxis: {
            title: t("Row"),
            range: [0.4, parts.probabilities.length + 0.6],
            dtick: Math.ceil(parts.probabilities.length / 20),
            showgrid: false,
          },
          yaxis: { title: t("Share of the gradient"), range: [0, 1.12], tickformat: ".0%" },
        },
      },
    paint(pen) {
      const isLabelled = parts.probabilities.length <= MOST_LABELLED_BARS;
      paintBars(pen, series(), isLabelled ? (share) => percent(share, 0) : null, 1);
    },
  });
}
