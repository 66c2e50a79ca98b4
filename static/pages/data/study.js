// The table, the model and its evaluation, kept in step with the state.

import { hasClasses, hasScores, judgeOf, subjectOf } from "../../figures/parts/judge.js";
import { remembering, requestText } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { Announcer } from "../../shared/state/announcer.js";
import { byId, setText } from "../../shared/ui/dom.js";
import { offerDownload } from "../../shared/ui/download.js";

/** @import { Api, Verdict } from "../../figures/parts/judge.js" */
/** @import { State, Store } from "../../shared/state/store.js" */
/** @typedef {Partial<Verdict & {table: Api["TableInfo"], script: string}>} Found */

const describe = remembering("datasets/describe");

/** As much as the open tab shows. @param {ReturnType<typeof judgeOf>} judge @param {State} state @returns {Promise<Found>} */
async function ask(judge, state) {
  const isExport = state.view === "export";
  if (isExport && hasScores(state)) return {};
  /** @type {Found} */
  let found;
  if (isExport && state.model && !state.bestF1) {
    // A model that was brought here can be used without any data to judge it on.
    const model = await judge.check({ model: state.model });
    found = {
      model: hasClasses(model)
        ? model
        : { ...model, threshold: state.threshold ?? model.threshold },
    };
  } else {
    const table = await describe({ ...subjectOf(state), distributions: true });
    if (state.view === "data" || (hasScores(state) && table.problem)) return { table };
    found = { table, ...(await judge.ask(state)) };
  }
  if (isExport) found.script = await requestText("POST", "model/script", { model: found.model });
  return found;
}

export class Study extends Announcer {
  /** What the open tab shows. @type {Found} */
  found = {};

  /** @param {Store} store */
  constructor(store) {
    super();
    this.store = store;
    /** The state that `found` belongs to, which the store may have outrun. */
    this.state = store.state;
    this.view = new View(store, {
      ask: (state) => ask(judgeOf(store), state),
      show: (found, state) => this.#show(found, state),
      report: (refusal, state) => {
        const needsDownload = refusal?.type === "not_downloaded";
        byId("download").hidden = !needsDownload;
        setText(byId("data-problem"), refusal && !needsDownload ? refusal.message : "");
        if (refusal) this.#show({}, state);
      },
      onOutdated: () => this.announce(),
    });
    const { downloads } = judgeOf(store);
    downloads.onChange(this.view.refresh);
    offerDownload(() => downloads.announce());
  }

  get hasClasses() {
    return hasClasses(this.found.model) || "confusion" in (this.found.report ?? {});
  }

  /** @param {Found} found @param {State} state */
  #show(found, state) {
    Object.assign(this, { found, state });
    document.body.classList.toggle("has-scores", hasScores(state));
    this.announce();
  }
}
