// Whether a neuron that was trained with each loss says probabilities that come true.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { pause } from "../shared/state/activity.js";
import { html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { fixed, whole } from "../shared/ui/numbers.js";
import { believersOf, forEachBeliever, shareAxis, table } from "./parts/believers.js";
import { paintBins } from "./parts/calibration.js";
import { referenceLine } from "./parts/judging.js";

export { controls, page, table } from "./parts/believers.js";
export const parts = ["loss-calibration"];

// Three parameters need few rows, and a smooth line needs many.
const SPLIT = { dataset: { id: "overlap", size: 20_000 }, test_fraction: 0.8 };
// Adam's steps do not grow with the loss, so one rate suits whatever is typed.
const TRAINING = /** @type {const} */ ({
  optimizer: "adam",
  learning_rate: 0.05,
  batch_size: 256,
  epochs: 20,
});
// The share of yes among fewer rows is mostly chance.
const MIN_BIN_ROWS = 50;
const TYPING_MILLISECONDS = 400;

/** @typedef {import("./parts/calibration.js").Calibration} Calibration */

/** @param {Calibration} calibration @returns {Calibration} */
function withoutThinBins({ predicted, observed, rows }) {
  const kept = (/** @type {number[]} */ values) =>
    values.filter((_, at) => rows[at] >= MIN_BIN_ROWS);
  return { predicted: kept(predicted), observed: kept(observed), rows: kept(rows) };
}

/** Between what was said and what came true, over all rows. @param {Calibration} calibration */
const meanGap = ({ predicted, observed, rows }) =>
  rows.reduce((sum, count, at) => sum + count * Math.abs(predicted[at] - observed[at]), 0) /
  rows.reduce((sum, count) => sum + count);

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const box = chartBox("loss-calibration", t("Calibration of the trained neurons"), 21);
  const story = html("p", { class: "story" });
  element.append(box, story);
  const askers = forEachBeliever(() => ({
    train: remembering("train"),
    evaluate: remembering("evaluate"),
  }));

  let { formula } = store.state;
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    async ask(state, isLate) {
      // A site's engine does one thing at a time, and the next key should not wait for a training.
      if (state.formula !== formula) await pause(TYPING_MILLISECONDS);
      if (isLate()) return undefined;
      ({ formula } = state);
      return Promise.all(
        believersOf(state).map(async ({ key, name, style, loss }) => {
          const { status, model } = await askers[key].train({ ...SPLIT, ...TRAINING, loss });
          if (status === "diverged")
            return { name, style, bins: { predicted: [], observed: [], rows: [] }, gap: null };
          const { calibration } = await askers[key].evaluate({ ...SPLIT, model });
          return { name, style, bins: withoutThinBins(calibration), gap: meanGap(calibration) };
        }),
      );
    },
    show(models) {
      const gaps = models.map(
        ({ name, gap }) => `${name} ${gap === null ? t("(training failed)") : fixed(100 * gap, 1)}`,
      );
      const values = {
        rows: whole(SPLIT.dataset.size * SPLIT.test_fraction),
        list: gaps.join(", "),
      };
      setText(
        story,
        t(
          "On {rows} unseen rows, the probabilities miss the share of yes by this many percentage points on average: {list}.",
          values,
        ),
      );
    },
  });
  chartOf(view, box, {
    figure: () => ({
      traces: [],
      layout: { xaxis: shareAxis(), yaxis: shareAxis(t("Share that is yes")), margin: { l: 56 } },
    }),
    lines: (models) => [
      referenceLine(0, 1),
      ...models.map(({ name, style, bins }) => ({
        x: bins.predicted,
        y: bins.observed,
        style,
        name,
      })),
    ],
    paint(pen, models) {
      for (const { bins, style } of models) paintBins(pen, bins, style.color, 2);
    },
  });
}
