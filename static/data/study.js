// The table, the model and its evaluation, kept in step with the state.

import { newest, remembering } from "../shared/net/api.js";
import { Announcer } from "../shared/state/announcer.js";
import { problemOf, splitOf } from "../shared/state/dataset.js";
import { byId, setText } from "../shared/ui/dom.js";
import { offerDownload } from "../shared/ui/download.js";
import { withoutLabel } from "./choices.js";

/** @param {import("../shared/state/store.js").State} state */
export const fittingOf = (state) => ({ ...problemOf(withoutLabel(state)), optimizer: "newton" });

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
  #describe = remembering("datasets/describe");
  #check = remembering("model/check");
  #train = remembering("train");
  #evaluate = remembering("evaluate");
  #evaluateAt = remembering("evaluate");

  /** @param {import("../shared/state/store.js").Store} store */
  constructor(store) {
    super();
    this.store = store;
    offerDownload(this.load);
    queueMicrotask(() => store.watch(null, this.load));
  }

  load = newest(
    async () => {
      const { state } = this.store;
      document.body.classList.add("busy");
      try {
        await this.#update(state);
      } finally {
        document.body.classList.remove("busy");
      }
      this.announce();
    },
    (refusal) => {
      const needsDownload = refusal?.type === "not_downloaded";
      byId("download").hidden = !needsDownload;
      setText(byId("data-problem"), refusal && !needsDownload ? refusal.message : "");
      if (!refusal) return;
      this.fit = this.model = this.report = this.operating = null;
      this.announce();
    },
  );

  /** @param {import("../shared/state/store.js").State} state */
  async #update(state) {
    if (state.model && state.view === "export" && !state.bestF1) {
      // A model that was brought here can be used without any data to judge it on.
      const model = await this.#check({ model: state.model });
      this.model = { ...model, threshold: state.threshold ?? model.threshold };
      this.fit = this.report = this.operating = null;
      return;
    }
    const split = splitOf(withoutLabel(state));
    this.table = await this.#describe({ dataset: split.dataset, model: state.model }).catch(
      (error) => {
        this.table = null;
        throw error;
      },
    );
    if (state.view === "data") return;
    const fit = state.model ? null : await this.#train(fittingOf(state));
    const model = state.model ?? fit.model;
    const judged = { ...split, part: state.part };
    const report = await this.#evaluate({ ...judged, model });
    const threshold = state.bestF1
      ? report.best_f1_threshold
      : (state.threshold ?? model.threshold);
    const chosen = { ...model, threshold };
    const operating =
      [report.at_threshold, ...report.sweep].find((point) => point.threshold === threshold) ??
      (await this.#evaluateAt({ ...judged, model: chosen })).at_threshold;
    Object.assign(this, { fit, model: chosen, report, operating });
  }

  /** Move the threshold to the nearest of those that /evaluate tried. @param {(point: any) => number} distance */
  moveThreshold(distance) {
    const best = this.report.sweep.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    this.store.set({ threshold: best.threshold, bestF1: false });
  }
}
