// The four ways in which a yes/no answer can turn out, counted at the threshold.

import { classNames } from "../shared/state/dataset.js";
import { fillSlots, html } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { whole } from "../shared/ui/numbers.js";
import { judged, yesNo } from "./parts/judging.js";

export { controls, page, table } from "./parts/judging.js";
export const parts = ["confusion"];

const COUNTS = /** @type {const} */ ([
  "true_positives",
  "false_negatives",
  "false_positives",
  "true_negatives",
]);

/** @type {import("./parts/judging.js").Draw} */
export function draw(element, store) {
  const answers = [t("Says yes"), t("Says no")].map((text) => html("th", { scope: "col" }, text));
  const body = html("tbody");
  const box = html(
    "table",
    { class: "confusion", "data-control": "confusion", "aria-label": t("Confusion matrix") },
    html("thead", {}, html("tr", {}, html("td"), ...answers)),
    body,
  );
  /** @param {string} name the slot of its class @param {...string[]} cells the slot and meaning of each */
  function addRow(name, ...cells) {
    const counts = cells.map(([key, meaning]) =>
      html(
        "td",
        { class: key },
        html("b", { "data-slot": key }, "…"),
        html("span", { class: "hint" }, meaning),
      ),
    );
    body.append(html("tr", {}, html("th", { scope: "row", "data-slot": name }, "…"), ...counts));
  }
  addRow("yesName", ["true_positives", t("found")], ["false_negatives", t("missed")]);
  addRow(
    "noName",
    ["false_positives", t("false alarms")],
    ["true_negatives", t("rightly rejected")],
  );

  const view = judged(element, store, box, yesNo);
  view.onChange(() => {
    if (!view.shown) return;
    const { report, operating } = view.shown.reply;
    const [noName, yesName] = classNames(report.classes);
    const counts = COUNTS.map((key) => [key, whole(operating[key])]);
    fillSlots({ noName, yesName, ...Object.fromEntries(counts) }, box);
  });
}
