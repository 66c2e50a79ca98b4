// With many classes: the confusion matrix, and each class's scores.

import { MAX_DRAWN_CLASSES } from "../../shared/chart/classes.js";
import { classNames } from "../../shared/state/dataset.js";
import { byId, fillSlots, html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { fixed, percent, shortened, whole } from "../../shared/ui/numbers.js";

/** @import { Api } from "../../figures/parts/judge.js" */

/** @param {string} name @param {string} scope */
const heading = (name, scope) =>
  html("th", { scope }, html("span", { class: "cell", title: name }, name));

/** @param {Api["Confusion"]} counts @returns {number} */
const rowsOf = (counts) => counts.true_positives + counts.false_negatives;

/** @param {Api["ClassesReply"]} report */
function story({ classes, confusion, scores, baseline_accuracy: baseline }) {
  let right = 0;
  let worst = { count: 0, actual: 0, answer: 0 };
  for (const [actual, counts] of confusion.entries())
    for (const [answer, count] of counts.entries())
      if (actual === answer) right += count;
      else if (count > worst.count) worst = { count, actual, answer };
  const facts = {
    right: whole(right),
    all: whole(scores.rows),
    actual: shortened(classes[worst.actual], 40),
    answer: shortened(classes[worst.answer], 40),
    count: whole(worst.count),
  };
  return [
    t("It names the right class for {right} of {all} rows.", facts),
    worst.count &&
      t("Its commonest mistake is to take “{actual}” for “{answer}” (rows: {count}).", facts),
    scores.accuracy <= baseline && t("That is no better than always naming the commonest class."),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A cell is shaded by its share of its class, so a rare class shows as well as any. @param {Api["ClassesReply"]} report */
function showMatrix({ classes, confusion, per_class: each }) {
  const isDense = classes.length > MAX_DRAWN_CLASSES;
  const rows = confusion.map((counts, actual) => {
    // A run of zeros is one blank cell: 10,000 cells are slow to lay out, and hide the mistakes.
    const isBlank = (/** @type {number} */ answer) =>
      isDense && counts[answer] === 0 && answer !== actual;
    const cells = counts.flatMap((count, answer) => {
      if (isBlank(answer)) {
        if (isBlank(answer - 1)) return [];
        let end = answer;
        while (isBlank(end)) end += 1;
        return html("td", { colspan: end - answer });
      }
      const kind = actual === answer ? "right" : count && "wrong";
      const shade = count > 0 && {
        style: `--share: ${count / rowsOf(each[actual])}`,
        title: `${classes[actual]} → ${classes[answer]}`,
      };
      return html("td", { class: kind || null, ...shade }, whole(count));
    });
    return html("tr", {}, heading(classes[actual], "row"), ...cells);
  });
  const answers = classes.map((name) => heading(name, "col"));
  byId("matrix").closest(".trio").classList.toggle("dense", isDense);
  byId("matrix").style.setProperty("--classes", String(classes.length));
  byId("matrix").replaceChildren(
    html("thead", {}, html("tr", {}, html("td"), ...answers)),
    html("tbody", {}, ...rows),
  );
}

/** @param {Api["ClassesReply"]} report */
function showEachClass({ classes, per_class: each }) {
  const order = [...classes.keys()];
  const isLong = classes.length > MAX_DRAWN_CLASSES;
  if (isLong) order.sort((a, b) => (each[a].f1 ?? 2) - (each[b].f1 ?? 2));
  const rows = order.map((at) => {
    const { precision, recall, f1 } = each[at];
    const texts = [whole(rowsOf(each[at])), percent(precision), percent(recall), fixed(f1, 3)];
    const cells = texts.map((text) => html("td", {}, text));
    return html("tr", {}, heading(classes[at], "row"), ...cells);
  });
  byId("per-class").tBodies[0].replaceChildren(...rows);
  byId("undefined-scores").hidden = each.every((one) => rowsOf(one) && one.precision !== null);
  fillSlots({ perClassTitle: isLong ? t("Each class, the weakest first") : t("Each class") });
}

/** @param {import("./study.js").Study} study */
export function startClasses(study) {
  /** @type {unknown} */
  let shown;
  study.onChange(() => {
    const { report } = study.found;
    document.body.classList.toggle("has-classes", study.hasClasses);
    if (report && "confusion" in report && report !== shown) {
      const named = { ...report, classes: classNames(report.classes) };
      showMatrix(named);
      showEachClass(named);
      fillSlots({
        commonest: percent(report.baseline_accuracy),
        macroF1: fixed(report.scores.f1, 3),
        story: story(named),
      });
    }
    shown = report;
  });
}
