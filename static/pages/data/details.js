// The weights of many classes, and the rows that the model gets most wrong.

import { hasClasses } from "../../figures/parts/judge.js";
import { classNames } from "../../shared/state/dataset.js";
import { byId, html, setOptions } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { extent, fixed, precise, whole } from "../../shared/ui/numbers.js";
import { cellOf } from "./columns.js";

/** @import { Api, Report } from "../../figures/parts/judge.js" */

/** @param {string} name @param {string} scope */
const heading = (name, scope) => html("th", { scope, class: "cell", title: name }, name);

/** A link may name a class that this model lacks. @param {import("./study.js").Study} study */
const listedClass = ({ found, store }) =>
  store.state.weightsOf < (found.report?.classes.length ?? 0) ? store.state.weightsOf : 0;

/** @param {import("./study.js").Study} study */
function showWeights(study) {
  const { report, model } = study.found;
  if (!hasClasses(model) || !report?.features || !("confusion" in report) || !report.effects)
    return;
  const { features } = report;
  const listed = listedClass(study);
  const [effects, weights] = [report.effects[listed], model.weights[listed]];
  const largest = extent(effects.map(Math.abs))[1] || 1;
  const order = [...features.keys()].sort((a, b) => Math.abs(effects[b]) - Math.abs(effects[a]));
  const rows = order.map((at) => {
    const bar = {
      class: effects[at] < 0 ? "effect negative" : "effect",
      style: `--share: ${(100 * Math.abs(effects[at])) / largest}%`,
    };
    const weight = html("td", {}, precise(weights[at]));
    return html(
      "tr",
      {},
      heading(features[at], "row"),
      weight,
      html("td", bar, fixed(effects[at])),
    );
  });
  const bias = [heading(t("bias"), "row"), html("td", {}, precise(model.bias[listed])), html("td")];
  byId("weights").tBodies[0].replaceChildren(...rows, html("tr", {}, ...bias));
}

/** @param {import("./study.js").Study} study @param {Report} report */
function showWorst({ found: { model, table }, hasClasses }, report) {
  /** @type {Pick<Api["ModelColumn"], "name" | "categories">[]} */
  const columns = model?.columns ?? table?.features.map((name) => ({ name })) ?? [];
  const classes = classNames(report.classes);
  const verdict = hasClasses ? [t("Answer"), t("Probability of the label")] : [t("Probability")];
  const titles = [t("Row"), t("Label"), ...verdict, t("Loss")];
  /** @param {Report["worst"][number]} row */
  const classCells = (row) =>
    "prediction" in row
      ? [row.label, row.prediction].map((at) => cellOf(classes[at], false))
      : [html("td", { class: `cell ${row.label ? "is-yes" : "is-no"}` }, classes[row.label])];
  const names = [...titles, ...columns.map(({ name }) => name)];
  const rows = report.worst.map((row) =>
    html(
      "tr",
      {},
      heading(whole(row.row), "row"),
      ...classCells(row),
      html("td", {}, precise(row.probability, 3)),
      html("td", {}, fixed(row.cross_entropy)),
      ...row.cells.map((text, at) => cellOf(text, !columns[at].categories)),
    ),
  );
  byId("worst").replaceChildren(
    html("thead", {}, html("tr", {}, ...names.map((name) => heading(name, "col")))),
    html("tbody", {}, ...rows),
  );
}

/** @param {import("./study.js").Study} study @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startDetails(study) {
  /** @type {Report | undefined} */
  let shown;
  study.onChange(() => {
    if (!study.found.report || study.found.report === shown) return;
    shown = study.found.report;
    setOptions(byId("weightsOf-select"), [...classNames(shown.classes).entries()]);
    showWeights(study);
    showWorst(study, shown);
  });
  study.store.watch(["weightsOf"], () => showWeights(study));
  return {
    weightsOf: {
      get: () => listedClass(study),
      set: (at) => study.store.set({ weightsOf: Number(at) }),
    },
  };
}
