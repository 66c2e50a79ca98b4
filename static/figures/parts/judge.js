// A model that is fitted or brought, and judged on a table, as a state describes it.

import { remembering } from "../../shared/net/api.js";
import { Announcer } from "../../shared/state/announcer.js";
import {
  byColumn,
  DATA_TABLE,
  isUpload,
  problemOf,
  splitOf,
  withoutLabel,
} from "../../shared/state/dataset.js";
import {
  flag,
  list,
  number,
  oneOf,
  optional,
  text,
  tuple,
  where,
} from "../../shared/state/schema.js";

/** @import { State, StateOf, Store, Table } from "../../shared/state/store.js" */
/** @typedef {import("#api").components["schemas"]} Api */
/** @typedef {Api["NeuronFile"] | Api["LayerFile"]} Model */
/** @typedef {Api["EvaluateReply"] | Api["ClassesReply"]} Report */
/**
 * @typedef {object} Verdict
 * @property {Api["TrainReply"]} [fit] if the model was fitted here
 * @property {Model} [model] with the chosen threshold in it; none if only its scores were brought
 * @property {Report} report
 * @property {Api["Operating"]} [operating] the counts and scores at that threshold, with two classes
 */

// The server checks the rest of a model.
const model = where(
  (/** @type {Model} */ value) => value,
  (value) => Array.isArray(value.columns) && value.columns.every((column) => column),
);

/** @satisfies {Table} */
export const table = {
  ...DATA_TABLE,
  data: ["penguins", DATA_TABLE.data[1]],
  size: [2000, DATA_TABLE.size[1]],
  // Null means no penalty, unless the classes separate and there is no best model without one.
  l2: [null, optional(DATA_TABLE.l2[1])],
  // The penalty is the one that cross-validation finds best.
  bestL2: [false, flag],
  // Null means that a model is fitted here.
  model: [null, optional(model)],
  // Unless it is empty, the chosen columns are another model's scores, to be read this way.
  scores: ["", oneOf("", "guess", "logits", "probabilities")],
  // [column, class] for each column of scores whose class was chosen.
  scoreClasses: [[], list(tuple(text(1000), text(1000)), 0, 1000)],
  part: ["test", oneOf("test", "train", "all")],
  // Null means the threshold that is stored in the model.
  threshold: [null, optional(number(0, 1))],
  bestF1: [false, flag],
};

/** Such a model has no threshold. @param {Model | null | undefined} model @returns {model is Api["LayerFile"]} */
export const hasClasses = (model) => Array.isArray(Object(model?.label).classes);

/** Whether the table holds another model's scores, so that there is no model here. @param {State} state */
export const hasScores = (state) => state.scores !== "" && !state.model && isUpload(state);

/** @param {State} state */
export const fittingOf = (state) => ({
  ...problemOf(withoutLabel(state)),
  ...(state.bestL2 && { l2: /** @type {const} */ ("auto") }),
});

/** The table, with the model or the scores to judge on it. @param {State} state */
export function subjectOf(state) {
  const chosen = withoutLabel(state);
  if (!hasScores(state)) return { dataset: splitOf(chosen).dataset, model: state.model };
  /** @type {StateOf<typeof table>["scoreClasses"]} */
  const named = state.scoreClasses;
  const classes = named.filter(([name]) => chosen.features?.includes(name));
  const { dataset } = splitOf({ ...chosen, kinds: [] });
  return { dataset, scores: state.scores, score_classes: byColumn(classes) };
}

/** Its `onChange` tells of each verdict. */
class Judge extends Announcer {
  /** The latest verdict's. @type {number | undefined} */
  threshold;
  /** Tells that data which was missing has arrived. */
  downloads = new Announcer();
  check = remembering("model/check");
  #train = remembering("train");
  #evaluate = remembering("evaluate");
  #evaluateAt = remembering("evaluate");
  /** @type {Map<State, Promise<Verdict>>} */
  #underWay = new Map();

  /** @param {State} state */
  ask(state) {
    const verdict =
      this.#underWay.get(state) ?? this.#judge(state).finally(() => this.#underWay.delete(state));
    this.#underWay.set(state, verdict);
    return verdict;
  }

  /** @param {State} state @returns {Promise<Verdict>} */
  async #judge(state) {
    const fit = state.model || hasScores(state) ? undefined : await this.#train(fittingOf(state));
    const given = state.model ? await this.check({ model: state.model }) : fit?.model;
    const rows = given ? { ...splitOf(withoutLabel(state)), part: state.part } : subjectOf(state);
    const report = await this.#evaluate({ ...rows, model: given });
    if (hasClasses(given) || "confusion" in report) return { fit, model: given, report };
    const chosen = state.threshold ?? given?.threshold ?? 0.5;
    const threshold = state.bestF1 ? report.best_f1_threshold : chosen;
    const model = given && { ...given, threshold };
    let operating = [report.at_threshold, ...report.sweep].find((at) => at.threshold === threshold);
    if (!operating) {
      const exact = await this.#evaluateAt({ ...rows, ...(model ? { model } : { threshold }) });
      operating = /** @type {Api["EvaluateReply"]} */ (exact).at_threshold;
    }
    this.threshold = threshold;
    this.announce();
    return { fit, model, report, operating };
  }
}

/** @type {WeakMap<Store, Judge>} */
const judges = new WeakMap();

/** Each store has its own, so all that show a store share one fit, whenever they ask. @param {Store} store */
export function judgeOf(store) {
  const judge = judges.get(store) ?? new Judge();
  judges.set(store, judge);
  return judge;
}
