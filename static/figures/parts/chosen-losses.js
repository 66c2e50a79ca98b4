// Which losses a figure sets side by side. The typed one counts only once it has a formula.

import { list, oneOf } from "../../shared/state/schema.js";
import { all } from "../../shared/ui/dom.js";
import { choices } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import {
  COMPARED_LOSSES,
  LOSS_NAMES,
  LOSSES,
  lossChoice,
  MISTAKE_DRIVEN,
  TYPED,
} from "../../shared/ui/losses.js";
import { formulaField, table as typed } from "./formula-field.js";

/** @import { State, Store, Table } from "../../shared/state/store.js" */

/** A mistake-driven rule seeks no lowest loss, so it has no curve to compare. */
export const OFFERED = LOSSES.filter((loss) => !MISTAKE_DRIVEN.includes(loss));

/** @satisfies {Table} */
export const table = {
  losses: [[...COMPARED_LOSSES, TYPED].sort(), list(oneOf(...OFFERED), 1, OFFERED.length)],
  ...typed,
};
export const KEYS = Object.keys(table);

/** In the order of `offered`, and never none. @param {State} state */
export function lossesOf(state, key = "losses", offered = OFFERED) {
  const chosen = offered.filter(
    (loss) => state[key].includes(loss) && (loss !== TYPED || state.formula),
  );
  return chosen.length ? chosen : offered.slice(0, 1);
}

/** As a request names them. @param {State & {formula: string}} state */
export const requested = (state) => lossesOf(state).map((loss) => lossChoice(loss, state));

/** @param {object} reply one with a field for each loss that was asked for */
export const lossesIn = (reply) => OFFERED.filter((loss) => loss in reply);

/** Whether a sentence that compares the usual losses has them all to speak of. @param {object} reply */
export const hasCompared = (reply) => COMPARED_LOSSES.every((loss) => loss in reply);

/**
 * An element with the class `of-hinge` shows only while the hinge is chosen.
 * @param {Store} store @param {ParentNode} root @param {string[]} keys others that add such elements
 */
export function showChosen(store, root, ...keys) {
  store.watch([...KEYS, ...keys], (state) => {
    const chosen = lossesOf(state);
    for (const loss of OFFERED)
      for (const element of all(`.of-${loss}`, root)) element.hidden = !chosen.includes(loss);
  });
}

/** @param {Record<string, string>} names by loss @returns {import("../../shared/ui/fields.js").Control} */
export const lossPicker = (names) => (store, key) => {
  const offered = Object.keys(names);
  const picker = choices(t("Losses"), Object.entries(names), {
    get: () => [...new Set([...store.state[key], ...lossesOf(store.state, key, offered)])],
  })(store, key);
  store.watch([key, "formula"], (state) => {
    const [first, second] = lossesOf(state, key, offered);
    for (const [at, label] of all("label", picker).entries())
      label.hidden = offered[at] === TYPED && !state.formula;
    // The last one that shows cannot be taken away.
    picker.onclick = ({ target }) => Boolean(second) || Object(target).value !== first;
  });
  return picker;
};

export const controls = {
  losses: lossPicker(Object.fromEntries(OFFERED.map((loss) => [loss, LOSS_NAMES[loss]]))),
  formula: formulaField,
};
