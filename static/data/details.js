// The weights, and the rows that the model gets most wrong.

import { shownName } from "../shared/state/dataset.js";
import { byId, html } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { extent, fixed, precise, whole } from "../shared/ui/numbers.js";
import { cellOf } from "./columns.js";
import { classesOf } from "./scores.js";

/** @param {string} name @param {string} scope */
const heading = (name, scope) => html("th", { scope, class: "cell", title: name }, name);

/** @param {import("./study.js").Study} study */
function showWeights({ report: { features, effects }, model, state }) {
  const largest = extent(effects.map(Math.abs))[1] || 1;
  const order = [...features.keys()].sort((a, b) => Math.abs(effects[b]) - Math.abs(effects[a]));
  const rows = order.map((at) => {
    const bar = {
      class: effects[at] < 0 ? "effect negative" : "effect",
      style: `--share: ${(100 * Math.abs(effects[at])) / largest}%`,
    };
    const weight = html("td", {}, precise(model.weights[at]));
    return html(
      "tr",
      {},
      heading(shownName(state, features[at]), "row"),
      weight,
      html("td", bar, fixed(effects[at])),
    );
  });
  const bias = [heading(t("bias"), "row"), html("td", {}, precise(model.bias)), html("td")];
  byId("weights").tBodies[0].replaceChildren(...rows, html("tr", {}, ...bias));
}

/** @param {import("./study.js").Study} study */
function showWorst({ report, model, state }) {
  const classes = classesOf(report);
  const titles = [t("Row"), t("Label"), t("Probability"), t("Loss")];
  const names = [...titles, ...model.columns.map(({ name }) => shownName(state, name))];
  const rows = report.worst.map((row) =>
    html(
      "tr",
      {},
      heading(whole(row.row), "row"),
      html("td", { class: `cell ${row.label ? "is-yes" : "is-no"}` }, classes[row.label]),
      html("td", {}, precise(row.probability, 3)),
      html("td", {}, fixed(row.cross_entropy)),
      ...row.cells.map((text, at) => cellOf(text, !model.columns[at].categories)),
    ),
  );
  byId("worst").replaceChildren(
    html("thead", {}, html("tr", {}, ...names.map((name) => heading(name, "col")))),
    html("tbody", {}, ...rows),
  );
}

/** @param {import("./study.js").Study} study */
export function startDetails(study) {
  let shown = null;
  study.onChange(() => {
    if (!study.report || study.report === shown) return;
    shown = study.report;
    showWeights(study);
    showWorst(study);
  });
}
