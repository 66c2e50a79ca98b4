// The scores at the threshold, as numbers and as a sentence.

import { byId, fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { fixed, percent, plain, whole } from "../../shared/ui/numbers.js";
import { remark } from "./remarks.js";

/** @import { Api, Report } from "../../figures/parts/judge.js" */

/** The accuracy of always naming the commoner class. @param {Report} report */
const baselineOf = ({ baseline_accuracy: no }) => Math.max(no, 1 - no);

/** @param {Report} report @param {Api["Operating"]} operating */
function story(report, operating) {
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

/** @param {import("./study.js").Study} study */
export function startScores(study) {
  study.onChange(() => {
    const { operating, report } = study.found;
    document.body.classList.toggle("has-report", Boolean(report));
    if (!report) return;
    // The warnings of a fit stand above the tabs already.
    const said = new Set(study.found.fit?.warnings.map(({ msg }) => msg));
    const warnings = report.warnings.filter(({ msg }) => !said.has(msg));
    byId("report-notes").replaceChildren(...warnings.map((one) => remark("warning", one)));
    fillSlots({
      accuracy: percent((operating ?? report.scores).accuracy),
      crossEntropy: fixed(report.scores.cross_entropy, 4),
    });
    if (!operating) return;
    fillSlots({
      baseline: percent(baselineOf(report)),
      precision: percent(operating.precision),
      recall: percent(operating.recall),
      f1: fixed(operating.f1, 3),
      story: story(report, operating),
    });
  });
}
