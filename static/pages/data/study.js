// The table, the model and its evaluation, kept in step with the state.

import { remembering, requestText } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { Announcer } from "../../shared/state/announcer.js";
import { byColumn, isUpload, problemOf, splitOf } from "../../shared/state/dataset.js";
import { byId, setText } from "../../shared/ui/dom.js";
import { offerDownload } from "../../shared/ui/download.js";
import { withoutLabel } from "./choices.js";

/** @typedef {import("../../shared/state/store.js").State} State */

const NOTHING = { table: null, fit: null, model: null, report: null, operating: null, script: "" };

const describe = remembering("datasets/describe");
const check = remembering("model/check");
const train = remembering("train");
const evaluate = remembering("evaluate");
const evaluateAt = remembering("evaluate");

/** Such a model has no threshold. @param {any} model */
export const hasClasses = (model) => Array.isArray(model?.label?.classes);

/** @param {State} state */
export const fittingOf = (state) => ({
  ...problemOf(withoutLabel(state)),
  ...(state.bestL2 && { l2: "auto" }),
});

/** Whether the table holds another model's scores, so that there is no model here. @param {State} state */
export const hasScores = (state) => state.scores !== "" && !state.model && isUpload(state);

/** The table, with the model or the scores to judge on it. @param {State} state */
function subjectOf(state) {
  const chosen = withoutLabel(state);
  if (!hasScores(state)) return { dataset: splitOf(chosen).dataset, model: state.model };
  const classes = state.scoreClasses.filter(([name]) => chosen.features?.includes(name));
  const { dataset } = splitOf({ ...chosen, kinds: [] });
  return { dataset, scores: state.scores, score_classes: byColumn(classes) };
}

/** @param {State} state */
const tableOf = (state) => describe({ ...subjectOf(state), distributions: true });

/** @param {any} report @param {number} threshold @param {object} request asks for that very threshold */
const operatingAt = async (report, threshold, request) =>
  [report.at_threshold, ...report.sweep].find((point) => point.threshold === threshold) ??
  (await evaluateAt(request)).at_threshold;

/** @param {State} state */
async function judgeScores(state) {
  const table = await tableOf(state);
  if (table.problem) return { table };
  const report = await evaluate(subjectOf(state));
  if (report.confusion) return { table, report };
  const threshold = state.bestF1 ? report.best_f1_threshold : (state.threshold ?? 0.5);
  const operating = await operatingAt(report, threshold, { ...subjectOf(state), threshold });
  return { table, report, operating };
}

/** @param {State} state */
async function judge(state) {
  const table = await tableOf(state);
  const fit = state.model ? null : await train(fittingOf(state));
  const given = state.model ? await check({ model: state.model }) : fit.model;
  const rows = { ...splitOf(withoutLabel(state)), part: state.part };
  const report = await evaluate({ ...rows, model: given });
  if (hasClasses(given)) return { table, fit, model: given, report };
  const threshold = state.bestF1 ? report.best_f1_threshold : (state.threshold ?? given.threshold);
  const model = { ...given, threshold };
  const operating = await operatingAt(report, threshold, { ...rows, model });
  return { table, fit, model, report, operating };
}

/** A model that was brought here can be used without any data to judge it on. @param {State} state */
async function unjudged(state) {
  const model = await check({ model: state.model });
  if (hasClasses(model)) return { model };
  return { model: { ...model, threshold: state.threshold ?? model.threshold } };
}

/** As much as the open tab shows. @param {State} state @returns {Promise<Partial<typeof NOTHING>>} */
async function ask(state) {
  if (state.view === "data") return { table: await tableOf(state) };
  if (hasScores(state)) return state.view === "judge" ? judgeScores(state) : {};
  if (state.view === "judge") return judge(state);
  const found = await (state.model && !state.bestF1 ? unjudged(state) : judge(state));
  return { ...found, script: await requestText("POST", "model/script", { model: found.model }) };
}

export class Study extends Announcer {
  /** The reply of /datasets/describe. */
  table = null;
  /** The reply of /train, if the model was fitted here. */
  fit = null;
  /** The model, with the chosen threshold in it. */
  model = null;
  /** The reply of /evaluate. */
  report = null;
  /** The counts and scores at the chosen threshold. */
  operating = null;
  /** The model as a Python script. */
  script = "";

  /** @param {import("../../shared/state/store.js").Store} store */
  constructor(store) {
    super();
    this.store = store;
    /** The state that all of the above belong to, which the store may have outrun. */
    this.state = store.state;
    this.view = new View(store, {
      ask,
      show: (found, state) => this.#show(found, state),
      report: (refusal, state) => {
        const needsDownload = refusal?.type === "not_downloaded";
        byId("download").hidden = !needsDownload;
        setText(byId("data-problem"), refusal && !needsDownload ? refusal.message : "");
        if (refusal) this.#show({}, state);
      },
      onOutdated: () => this.announce(),
    });
    offerDownload(this.view.refresh);
  }

  get hasClasses() {
    return hasClasses(this.model) || Boolean(this.report?.confusion);
  }

  /** @param {Partial<typeof NOTHING>} found @param {State} state */
  #show(found, state) {
    Object.assign(this, NOTHING, found, { state });
    document.body.classList.toggle("has-scores", hasScores(state));
    this.announce();
  }

  /** Move the threshold to the nearest of those that /evaluate tried. @param {(point: any) => number} distance */
  moveThreshold(distance) {
    const best = this.report.sweep.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    this.store.set({ threshold: best.threshold, bestF1: false });
  }
}
