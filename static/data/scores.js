// The threshold, the confusion matrix and the scores.

import { classNames } from "../shared/state/dataset.js";
import { disable } from "../shared/ui/controls.js";
import { byId, fillSlots, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { fixed, percent, plain, whole } from "../shared/ui/numbers.js";

const COUNTS = ["true_positives", "false_negatives", "false_positives", "true_negatives"];

/** @param {any} model @returns {string[]} the names of no and yes */
export const classesOf = ({ label }) => classNames([label.negative, label.positive]);

/** @param {import("./study.js").Study} study */
function story({ operating, report }) {
  const finding = t(
    "At threshold {threshold} it finds {found} of {all} yes rows, and wrongly says yes to {alarms} of the no rows.",
    {
      threshold: plain(operating.threshold, 3),
      found: whole(operating.true_positives),
      all: whole(operating.true_positives + operating.false_negatives),
      alarms: whole(operating.false_positives),
    },
  );
  const baseline = { share: percent(report.baseline_accuracy) };
  if (operating.accuracy <= report.baseline_accuracy)
    return `${finding} ${t("By accuracy, that is no better than always saying no.")}`;
  if (report.baseline_accuracy < 0.8) return finding;
  return `${finding} ${t("Always saying no already scores {share}, so look at recall and precision.", baseline)}`;
}

/** @param {import("./study.js").Study} study */
function origin({ store, fit }) {
  if (store.state.model) {
    const brought = t("This model came from the Train page or from a file.");
    const caveat = t("If it was trained on this very data, only the test rows judge it fairly.");
    return store.state.part === "all" && store.state.view === "judge"
      ? `${brought} ${caveat}`
      : brought;
  }
  if (!fit) return "";
  const fitted = t("Fitted here by Newton's method. Training rows: {rows}.", {
    rows: whole(fit.train.rows),
  });
  const remarks = fit.warnings.map(({ msg }) => msg);
  if (fit.status !== "converged") remarks.unshift(fit.message);
  return [fitted, ...remarks].join(" ");
}

/** @param {import("./study.js").Study} study @returns {Record<string, Partial<import("../shared/ui/controls.js").Binding>>} */
export function startScores(study) {
  const { store } = study;
  byId("refit").addEventListener("click", () =>
    store.set({ model: null, threshold: null, part: "test" }),
  );
  study.onChange(() => {
    const { operating, report, model } = study;
    document.body.classList.toggle("has-report", report !== null);
    setText(byId("origin"), origin(study));
    byId("refit").hidden = !store.state.model;
    for (const key of ["balance", "l2"]) disable(key, store.state.model !== null);
    disable("test", store.state.points !== null);
    if (!report) return;
    const [noName, yesName] = classesOf(model);
    fillSlots({
      ...Object.fromEntries(COUNTS.map((name) => [name, whole(operating[name])])),
      yesName,
      noName,
      accuracy: percent(operating.accuracy),
      baseline: percent(report.baseline_accuracy),
      precision: percent(operating.precision),
      recall: percent(operating.recall),
      f1: fixed(operating.f1, 3),
      crossEntropy: fixed(report.scores.cross_entropy, 4),
      story: story(study),
    });
  });
  return {
    part: { get: () => study.report?.part ?? store.state.part },
    threshold: {
      get: () => (store.state.bestF1 ? null : store.state.threshold) ?? study.model?.threshold,
      set: (threshold) => store.set({ threshold, bestF1: false }),
      write: (value) => plain(value, 4),
    },
  };
}
