// Where the model comes from: fitted here, brought from Train, or opened from a file.

import { hasScores } from "../../figures/parts/judge.js";
import { onlyRefusal, post, requireSizeWithin } from "../../shared/net/api.js";
import { isDrawable, isUpload } from "../../shared/state/dataset.js";
import { SETTINGS } from "../../shared/state/settings.js";
import { byId, onFile, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { complain, dismiss } from "../../shared/ui/notices.js";
import { plain, shortened, whole } from "../../shared/ui/numbers.js";
import { adviceOn, problemIn, remark, wayToColumns } from "./remarks.js";

/** @import { Model } from "../../figures/parts/judge.js" */

/** @param {import("./study.js").Study} study @returns {string[]} */
function scoreSentences({ state, found: { table } }) {
  if (state.view === "export")
    return [t("These scores came from another model, so there is no model to take away.")];
  if (!table?.scores) return [];
  return [
    table.scores === "logits"
      ? t("Another model's scores, read as logits. Nothing is fitted here.")
      : t("Another model's scores, read as probabilities. Nothing is fitted here."),
  ];
}

/** @param {import("./study.js").Study} study @returns {string[]} */
function broughtSentences({ state, found: { table } }) {
  if (state.ownSplit)
    return [
      t("This model came from the Train page, with its label, features, split and L2 penalty."),
      t("To change them, fit a new one."),
    ];
  const brought = t("This model came from the Train page or from a file.");
  if (state.view === "export") return [brought];
  if (!table || table.problem)
    return [brought, t("To judge it, choose data with its columns and a label.")];
  if (state.view === "data") return [brought, t("To choose other features, fit a new one.")];
  return [
    brought,
    t(
      "If it was trained on this data, only the test rows judge it fairly, and only with the same seed and test share.",
    ),
  ];
}

/** @param {import("./study.js").Study} study @returns {string[]} */
function fittedSentences({ state, found: { fit } }) {
  if (!fit) return [];
  const rows = whole(fit.train.rows);
  const penalty = t("The fit had an L2 penalty of {l2}, which the scores leave out.", {
    l2: plain(fit.l2, 4),
  });
  // A penalty that the fit took by itself comes with a warning, which names it.
  const isChosen = state.bestL2 || state.l2 > 0;
  const isWarned = fit.warnings.some(({ msg }) => msg === fit.message);
  return [
    t("Fitted here by Newton's method. Training rows: {rows}.", { rows }),
    ...(isChosen ? [penalty] : []),
    ...(fit.status === "converged" || isWarned ? [] : [fit.message]),
  ];
}

/** @param {import("./study.js").Study} study @returns {string[]} */
function labelSentences({ state, found: { report } }) {
  if (!report || state.view !== "judge" || isDrawable(state)) return [];
  const named = {
    label: shortened(report.label ?? "", 40),
    value: shortened(report.classes[1], 40),
  };
  return [
    "confusion" in report
      ? t("Judged against column “{label}”.", named)
      : t("Judged against column “{label}”, where yes means “{value}”.", named),
  ];
}

/** What stands between the user and a result, or casts doubt on it. @param {import("./study.js").Study} study */
function notesOf(study) {
  const {
    state,
    found: { table, fit },
  } = study;
  if (state.view !== "judge" || !hasScores(state) || !table?.problem)
    return fit?.warnings.map((warning) => adviceOn(study, "warning", warning)) ?? [];
  return [remark("warning", problemIn(table, table.problem), wayToColumns(study, table.problem))];
}

/** @param {File} file */
async function readModel(file) {
  requireSizeWithin(file, SETTINGS.limits.bodyBytes);
  const written = await file
    .text()
    .then(JSON.parse)
    .catch(() => ({}));
  // A whole reply of /train holds a model too.
  return post("model/check", { model: written?.model ?? written ?? {} });
}

/** @param {import("./study.js").Study} study @returns {(file: File) => void} opens a model file */
export function startOrigin(study) {
  const { store } = study;
  /** @type {File | null} */
  let wanted = null;
  /** @type {unknown} */
  let noted;

  /** @param {Model} model */
  function use(model) {
    const has = (/** @type {{name: string}} */ { name }) =>
      study.found.table?.columns.some((column) => column.name === name);
    const hasData = isUpload(store.state) || model.columns.every(has);
    store.set({
      model,
      scores: "",
      ownSplit: false,
      part: "all",
      // The file brings its own threshold, and its own label where the table has that column.
      threshold: null,
      bestF1: false,
      ...(has(model.label) && { label: "", positive: "" }),
      // With nothing to judge it on, it can still predict.
      ...(!hasData && { view: "export" }),
    });
  }

  /** @param {File} file */
  async function open(file) {
    wanted = file;
    dismiss("model");
    try {
      const model = await readModel(file);
      if (wanted === file) use(model);
    } catch (error) {
      const { location, message } = onlyRefusal(error);
      complain("model", `${[file.name, ...location.slice(2)].join(" › ")}: ${message}`);
    }
  }

  onFile("model-file", open);
  byId("refit").addEventListener("click", () =>
    store.set({ model: null, ownSplit: false, part: "test" }),
  );
  study.onChange(() => {
    const { model } = study.state;
    const own = hasScores(study.state) ? scoreSentences : fittedSentences;
    const sentences = [...(model ? broughtSentences : own)(study), ...labelSentences(study)];
    setText(byId("origin"), sentences.join(" "));
    // A button that has the focus must outlast a move of the threshold.
    const source = study.found.fit ?? (study.state.view === "judge" && study.found.table);
    if (source !== noted) byId("fit-notes").replaceChildren(...notesOf(study));
    noted = source;
    byId("refit").hidden = !model;
  });
  return open;
}
