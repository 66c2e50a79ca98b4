// The controls of the Judge tab that differ from the figures' own.

import { PARTS } from "../../figures/parts/judging.js";
import { byId, html } from "../../shared/ui/dom.js";
import { choices, slider, tick } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { plain } from "../../shared/ui/numbers.js";

/** @import { Control, Special } from "../../shared/ui/fields.js" */
/** @import { Study } from "./study.js" */

/** @param {Study} study @returns {number} */
const penaltyInUse = ({ store: { state }, found }) =>
  (state.bestL2 ? null : state.l2) ?? found.fit?.l2 ?? 0;

/** @param {Study} study @returns {Special} */
export const penaltyBinding = (study) => ({
  get() {
    const { model, l2, bestL2 } = study.store.state;
    if (bestL2 && !model) return "best";
    return l2 === null && !model ? "" : "fixed";
  },
  set: (how) =>
    study.store.set({ bestL2: how === "best", l2: how === "fixed" ? penaltyInUse(study) : null }),
});

/** The page's styles show one of its labels. @param {Record<string, string>} labels by class @param {Special} [special] @returns {Control} */
const tickOf = (labels, special) => (store, key) => {
  const field = tick("", special)(store, key);
  field.append(
    ...Object.entries(labels).map(([kind, text]) => html("span", { class: kind }, text)),
  );
  return field;
};

/** @param {Study} study @returns {Record<string, Control>} */
export function fittingControls(study) {
  const { store } = study;
  store.watch(["model", "ownSplit"], ({ model, ownSplit }) => {
    byId("penalty-select").disabled = model !== null;
    // They say how a model from Train was trained, but nothing about any other brought model.
    byId("fitting").hidden = model !== null && !ownSplit;
  });
  /** @param {() => void} refresh */
  const subscribe = (refresh) => study.onChange(refresh);
  /** @type {Special} */
  const ofFit = { isDisabled: ({ model }) => model !== null };
  /** @type {Special} */
  const ofSplit = {
    isDisabled: ({ model, ownSplit, points }) => (model !== null && ownSplit) || points !== null,
  };
  return {
    part: choices(t("Rows judged"), PARTS, {
      get: () => (study.view.isCurrent && study.found.report?.part) || store.state.part,
      subscribe,
    }),
    bestF1: tickOf({
      "needs-model": t("Best F1 on the training rows"),
      "scores-only": t("Best F1 on these rows, which flatters it"),
    }),
    balance: tickOf(
      { "yes-no": t("Weight both classes equally"), many: t("Weight all classes equally") },
      ofFit,
    ),
    l2: slider(
      t("L2 penalty"),
      { min: 0, max: 1, step: 0.005 },
      {
        get: () => penaltyInUse(study),
        set: (l2) => store.set({ l2, bestL2: false }),
        write: (value) => plain(value, 4),
        subscribe,
        ...ofFit,
      },
    ),
    test: slider(t("Test share"), { min: 0, max: 0.8, step: 0.05 }, ofSplit),
    seed: slider(t("Seed"), { min: 0, max: 20, step: 1 }, ofSplit),
  };
}
