// A distribution as state: rows of [name, P's value, one more text], all as typed.

import { Refusal } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { flag, list, oneOf, text, tuple } from "../../shared/state/schema.js";
import { choices, tick } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { letter, parseTyped } from "../../shared/ui/numbers.js";

/** @import { Store } from "../../shared/state/store.js" */

export const MAX_OUTCOMES = 2000;
export const cell = text(2000);
/** @type {import("../../shared/state/schema.js").Check<string[][]>} */
export const outcomeRows = list(tuple(cell, cell, cell), 1, MAX_OUTCOMES);
/** @satisfies {import("../../shared/state/store.js").Table} */
export const UNIT = { unit: ["bits", oneOf("bits", "nats", "hartleys")] };
/** @satisfies {import("../../shared/state/store.js").Table} */
export const PASTING = { pasting: ["numbers", oneOf("numbers", "characters", "words")] };
export const UNIT_NAMES = { bits: t("bits"), nats: t("nats"), hartleys: t("hartleys") };
export const BASES = { bits: 2, nats: Math.E, hartleys: 10 };
export const unitChoices = choices(t("Unit"), Object.entries(UNIT_NAMES).slice(0, 2));
/** The rare unit stands apart, so that a page can fold it away. @type {import("../../shared/ui/fields.js").Control} */
export const hartleysTick = (store) =>
  tick(t("Measure in hartleys (base 10)"), {
    get: () => store.state.unit === "hartleys",
    set: (isOn) => store.set({ unit: isOn ? "hartleys" : "bits" }),
    check: flag,
  })(store, "unit");

/** Checks a typed value, and keeps it as it was written. @param {string} typed */
export function valueCell(typed) {
  const value = parseTyped(cell(typed));
  if (Number.isFinite(value) && value >= 0) return typed;
  throw new RangeError(t("Type a number that is 0 or more, like 3, 0.25, 1/4 or 25%."));
}

/** Rows named A, B, C… @param {(string | number)[]} first @param {(string | number)[]} [second] */
export const lettered = (first, second = []) =>
  first.map((value, index) => [letter(index), String(value), String(second[index] ?? "")]);

/** Rows named after the weather. @param {(string | number)[]} first @param {(string | number)[]} second */
export const weather = (first, second) =>
  lettered(first, second).map((row, index) =>
    row.with(0, [t("sun"), t("cloud"), t("rain"), t("snow")][index]),
  );

/** The numbers in one column; the server judges whether they make a distribution.
 * @param {string[][]} outcomes @param {number} column @returns {number[]} */
export function valuesOf(outcomes, column) {
  return outcomes.map((row, index) => {
    const value = parseTyped(row[column]);
    if (Number.isFinite(value)) return value;
    const where = { position: index + 1, name: "PQ"[column - 1] };
    const msg = row[column].trim()
      ? t(
          "Value {position} of {name} is not a finite number. Type one like 3, 0.25, 1/4 or 25%.",
          where,
        )
      : t("Value {position} of {name} is empty. Type a number, or remove the row.", where);
    throw new Refusal({ loc: [], type: "not_a_number", msg });
  });
}

/** @param {string[][]} outcomes @param {number} column @param {number[]} values @returns {string[][]} */
export const withValues = (outcomes, column, values) =>
  outcomes.map((row, index) => row.with(column, String(Number(values[index].toPrecision(6)))));

/** P and Q exchanged. @param {string[][]} outcomes */
export const swapped = (outcomes) => outcomes.map(([name, p, q]) => [name, q, p]);

/** Give one outcome this probability; the others keep their ratios.
 * @param {number[]} probabilities @param {number} index @param {number} wanted @returns {number[]} */
export function withProbability(probabilities, index, wanted) {
  if (probabilities.length === 1) return [1];
  const rest = probabilities.reduce((sum, p, other) => (other === index ? sum : sum + p), 0);
  const shareOf = (/** @type {number} */ p) =>
    rest > 0 ? p / rest : 1 / (probabilities.length - 1);
  return probabilities.map((p, other) => (other === index ? wanted : (1 - wanted) * shareOf(p)));
}

/** A new value of P ends the blend, so that what was set is what is shown.
 * @param {Store} store @param {string[][]} outcomes */
export function saveOutcomes(store, outcomes) {
  const isRevalued = outcomes.some((row, index) => row[1] !== store.state.outcomes[index]?.[1]);
  store.set({ outcomes, ...(isRevalued && store.state.evenness && { evenness: 0 }) });
}

/** Put in numbers from a chart, unless it still shows other rows than the table has.
 * @param {Store} store @param {number} column @param {number[]} values */
export function setValues(store, column, values) {
  const { outcomes } = store.state;
  if (values.length === outcomes.length) saveOutcomes(store, withValues(outcomes, column, values));
}

/**
 * A figure's view of the outcomes. It leaves refusals to the table, where they can be mended.
 * @template Reply
 * @template {{outcomes: string[][]}} S
 * @param {HTMLElement} within @param {Store<S>} store @param {object} table the figure's
 * @param {(state: S) => Promise<Reply>} ask @param {(reply: Reply, state: S) => void} [show]
 */
export const outcomesView = (within, store, table, ask, show = () => {}) =>
  new View(store, { within, keys: Object.keys(table), ask, show, report() {} });
