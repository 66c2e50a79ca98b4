// How sure the scores are: their spread over the folds of a cross-validation.

import { fittingOf } from "../../figures/parts/judge.js";
import { remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { fixed, percent } from "../../shared/ui/numbers.js";

/** @import { Api } from "../../figures/parts/judge.js" */

const FOLDS = 5;
const SHARES = ["accuracy", "precision", "recall"];
// One for each fold, so that a change which does not touch the request refits nothing.
const validators = Array.from({ length: FOLDS }, () => remembering("validate"));

/** @param {keyof Api["Summary"]} score @param {Api["ValidateReply"]} reply @returns {string[]} */
function cellsOf(score, { folds, mean, deviation }) {
  if (mean[score] === null) return [t("undefined"), ""];
  const write = (/** @type {number | null} */ value) =>
    SHARES.includes(score) ? percent(value) : fixed(value, 3);
  const values = folds.map((fold) => Number(fold[score]));
  return [
    `${write(mean[score])} ± ${write(deviation[score])}`,
    `${write(Math.min(...values))}–${write(Math.max(...values))}`,
  ];
}

/** @param {Api["ValidateReply"] | null} reply null leaves the table waiting */
function fillTable(reply) {
  for (const row of byId("spread-scores").tBodies[0].rows) {
    const texts = reply ? cellsOf(row.dataset.score, reply) : ["…", "…"];
    for (const [index, text] of texts.entries()) setText(row.cells[index + 1], text);
  }
}

/** @param {Api["ValidateReply"]} reply */
function noteOn({ folds, mean }) {
  const notes = [
    t("Cross-validation on all rows: {folds} folds, each scored by a model fitted without it.", {
      folds: FOLDS,
    }),
  ];
  if (mean.precision === null)
    notes.push(t("In some fold no row was called yes, so precision has no mean."));
  /** No penalty helps where there is only one class. @param {Api["FoldScores"]} fold */
  const needsPenalty = ({ status, warnings }) =>
    status === "separable" && !warnings.some(({ type }) => type === "single_class");
  if (folds.some(needsPenalty))
    notes.push(t("Some fold has separable rows and no best model. An L2 penalty gives one."));
  return notes.join(" ");
}

/** @param {import("./study.js").Study} study */
export function startSpread(study) {
  const progress = byId("spread-progress");
  progress.max = FOLDS;

  /** @param {import("../../shared/state/store.js").State} state @param {() => boolean} isLate */
  async function ask(state, isLate) {
    // The scores themselves come first.
    const found = await study.view.current();
    if (!found?.fit) return null;
    const threshold = state.bestF1 ? /** @type {const} */ ("f1") : found.operating?.threshold;
    const request = { ...fittingOf(state), threshold, folds: FOLDS };
    /** @type {Api["ValidateReply"] | undefined} */
    let reply;
    try {
      for (const validate of validators) {
        if (isLate()) return undefined;
        const done = reply?.folds ?? [];
        Object.assign(progress, { hidden: false, value: done.length });
        reply = await validate({ ...request, done });
      }
    } finally {
      progress.hidden = true;
    }
    return isLate() ? undefined : reply;
  }

  /** @param {Api["ValidateReply"] | null} reply @param {string} note */
  function show(reply, note) {
    fillTable(reply);
    byId("spread-scores").hidden = !reply;
    setText(byId("spread-note"), note);
  }

  const notFitted = t(
    "Cross-validation fits the model again, so it needs one that is fitted here.",
  );
  new View(study.store, {
    tabs: ["judge"],
    within: byId("spread"),
    ask,
    show: (reply) => show(reply, reply ? noteOn(reply) : notFitted),
    report: (refusal) => refusal && show(null, refusal.message),
    onOutdated: () => fillTable(null),
  });
}
