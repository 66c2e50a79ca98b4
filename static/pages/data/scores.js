// The threshold, the confusion matrix and the scores.

import { classNames } from "../../shared/state/dataset.js";
import { disable } from "../../shared/ui/controls.js";
import { byId, fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { fixed, percent, plain, whole } from "../../shared/ui/numbers.js";
import { remark } from "./remarks.js";

/** The accuracy of always naming the commoner class. @param {any} report */
const baselineOf = ({ baseline_accuracy: no }) => Math.max(no, 1 - no);

const COUNTS = ["true_positives", "false_negatives", "false_positives", "true_negatives"];

/** @param {any} report @returns {string[]} the names of the classes among the rows judged */
export const classesOf = (report) => classNames(report.classes);

/** @param {import("./study.js").Study} study */
function story({ operating, report }) {
  const finding = t(
    "At threshold {threshold} it finds {found} of {all} yes rows, and wrongly says yes to {alarms} of the no rows.",
    {
      threshold: plain(operating.threshold, 4),
      found: whole(operating.true_positives),
      all: whole(operating.true_positives + operating.false_negatives),
      alarms: whole(operating.false_positives),
    },
  );
  const baseline = { share: percent(baselineOf(report)) };
  if (operating.accuracy <= baselineOf(report))
    return `${finding} ${t("That is no better than always naming the commonest class.")}`;
  if (report.baseline_accuracy < 0.8) return finding;
  return `${finding} ${t("Always saying no already scores {share}, so look at recall and precision.", baseline)}`;
}

/** @param {import("./study.js").Study} study @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startScores(study) {
  const { store } = study;
  store.watch(["model", "ownSplit", "points"], ({ model, ownSplit, points }) => {
    const isSplitFixed = model !== null && ownSplit;
    for (const key of ["test", "seed"]) disable(key, isSplitFixed || points !== null);
    for (const key of ["balance", "penalty", "l2"]) disable(key, model !== null);
    // They say how a model from Train was trained, but nothing about any other brought model.
    byId("fitting").hidden = model !== null && !ownSplit;
  });
  study.onChange(() => {
    const { operating, report } = study;
    document.body.classList.toggle("has-report", report !== null);
    if (!report) return;
    // The warnings of a fit stand above the tabs already.
    const said = new Set(study.fit?.warnings.map((/** @type {any} */ { msg }) => msg));
    const warnings = report.warnings.filter((/** @type {any} */ { msg }) => !said.has(msg));
    byId("report-notes").replaceChildren(...warnings.map((one) => remark("warning", one)));
    fillSlots({
      accuracy: percent((operating ?? report.scores).accuracy),
      crossEntropy: fixed(report.scores.cross_entropy, 4),
    });
    if (!operating) return;
    const [noName, yesName] = classesOf(report);
    fillSlots({
      ...Object.fromEntries(COUNTS.map((name) => [name, whole(operating[name])])),
      yesName,
      noName,
      baseline: percent(baselineOf(report)),
      precision: percent(operating.precision),
      recall: percent(operating.recall),
      f1: fixed(operating.f1, 3),
      story: story(study),
    });
  });
  const penaltyInUse = () => (store.state.bestL2 ? null : store.state.l2) ?? study.fit?.l2 ?? 0;
  return {
    penalty: {
      get() {
        const { model, l2, bestL2 } = store.state;
        if (bestL2 && !model) return "best";
        return l2 === null && !model ? "" : "fixed";
      },
      set: (how) =>
        store.set({ bestL2: how === "best", l2: how === "fixed" ? penaltyInUse() : null }),
    },
    l2: {
      get: penaltyInUse,
      set: (l2) => store.set({ l2, bestL2: false }),
      write: (value) => plain(value, 4),
    },
    part: { get: () => (study.view.isCurrent && study.report?.part) || store.state.part },
    threshold: {
      get: () =>
        (store.state.bestF1 ? null : store.state.threshold) ??
        (study.model ?? study.operating)?.threshold,
      set: (threshold) => store.set({ threshold, bestF1: false }),
      write: (value) => plain(value, 4),
    },
  };
}
