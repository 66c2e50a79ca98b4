// The weights of many classes, and the rows that the model gets most wrong.

import { shownName } from "../../shared/state/dataset.js";
import { byId, html, setOptions } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { extent, fixed, precise, whole } from "../../shared/ui/numbers.js";
import { cellOf } from "./columns.js";
import { classesOf } from "./scores.js";
import { hasClasses } from "./study.js";

/** @param {string} name @param {string} scope */
const heading = (name, scope) => html("th", { scope, class: "cell", title: name }, name);

/** A link may name a class that this model lacks. @param {import("./study.js").Study} study */
const listedClass = ({ report, store }) =>
  store.state.weightsOf < report?.classes.length ? store.state.weightsOf : 0;

/** @param {import("./study.js").Study} study */
function showWeights(study) {
  const { report, model, state } = study;
  const { features } = report;
  const [effects, weights, offset] = [report.effects, model.weights, model.bias].map(
    (all) => all[listedClass(study)],
  );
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
      heading(shownName(state, features[at]), "row"),
      weight,
      html("td", bar, fixed(effects[at])),
    );
  });
  const bias = [heading(t("bias"), "row"), html("td", {}, precise(offset)), html("td")];
  byId("weights").tBodies[0].replaceChildren(...rows, html("tr", {}, ...bias));
}

/** @param {import("./study.js").Study} study */
function showWorst({ report, model, table, state, hasClasses }) {
  const columns = model?.columns ?? table.features.map((name) => ({ name }));
  const classes = classesOf(report);
  const verdict = hasClasses ? [t("Answer"), t("Probability of the label")] : [t("Probability")];
  const titles = [t("Row"), t("Label"), ...verdict, t("Loss")];
  /** @param {any} row */
  const classCells = ({ label, prediction }) =>
    hasClasses
      ? [label, prediction].map((at) => cellOf(classes[at], false))
      : [html("td", { class: `cell ${label ? "is-yes" : "is-no"}` }, classes[label])];
  const names = [...titles, ...columns.map(({ name }) => shownName(state, name))];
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
  let shown = null;
  study.onChange(() => {
    if (!study.report || study.report === shown) return;
    shown = study.report;
    setOptions(byId("weightsOf-select"), [...classesOf(shown).entries()]);
    if (hasClasses(study.model)) showWeights(study);
    showWorst(study);
  });
  study.store.watch(
    ["weightsOf"],
    () => study.report && hasClasses(study.model) && showWeights(study),
  );
  return {
    weightsOf: {
      get: () => listedClass(study),
      set: (at) => study.store.set({ weightsOf: Number(at) }),
    },
  };
}
