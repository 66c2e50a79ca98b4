// Each example's share of each loss's gradient.

import { barKeys, paintBars } from "../shared/chart/bars.js";
import { chartBox, chartOf } from "../shared/chart/chart.js";
import { View } from "../shared/net/view.js";
import { t } from "../shared/ui/i18n.js";
import { LOSS_NAMES } from "../shared/ui/losses.js";
import { percent } from "../shared/ui/numbers.js";
import { partOf } from "./parts/by-loss.js";
import * as chosen from "./parts/chosen-losses.js";
import { askRows, exampleRows, table } from "./parts/example-rows.js";
import { anyLogit } from "./parts/one-example.js";

export { page, table } from "./parts/example-rows.js";
/** @type {Record<string, import("../shared/ui/fields.js").Control>} */
export const controls = {
  rows: (store, key) => exampleRows(store, key, { label: t("Logit z"), check: anyLogit }).element,
  ...chosen.controls,
};
export const parts = ["shares"];

const MAX_LABELLED_ROWS = 12;

/** @param {import("../shared/net/api.js").ReplyOf<"loss/parts">} reply */
const seriesOf = (reply) =>
  chosen.lossesIn(reply).map((loss) => ({
    name: LOSS_NAMES[loss],
    color: loss,
    values: partOf(reply, loss).gradient_shares,
  }));

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("shares", t("Each row's share of the gradient"), 13);
  element.append(box);
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask: askRows,
    show() {},
  });
  chartOf(view, box, {
    figure: (reply) => ({
      traces: barKeys(seriesOf(reply)),
      layout: {
        xaxis: {
          title: t("Row"),
          range: [0.4, reply.probabilities.length + 0.6],
          dtick: Math.ceil(reply.probabilities.length / 20),
          showgrid: false,
        },
        yaxis: { title: t("Share of the gradient"), range: [0, 1.12], tickformat: ".0%" },
      },
    }),
    paint(pen, reply) {
      const isLabelled = reply.probabilities.length <= MAX_LABELLED_ROWS;
      paintBars(pen, seriesOf(reply), isLabelled ? (share) => percent(share, 0) : null, 1);
    },
  });
}
