// The one distribution of the figures about entropy and codes: its state, requests and controls.

import { onlyRefusal, post, Refusal } from "../../shared/net/api.js";
import { number } from "../../shared/state/schema.js";
import { slider } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { extent, precise } from "../../shared/ui/numbers.js";
import { outcomeTable } from "./outcome-table.js";
import { outcomeRows, UNIT, UNIT_NAMES, valuesOf, weather } from "./outcomes.js";

/** @import { StateOf, Table } from "../../shared/state/store.js" */

/** @satisfies {Table} */
export const SOURCE = {
  // [name, value, the user's own code word]
  outcomes: [weather([0.5, 0.25, 0.15, 0.1], ["00", "01", "10", "11"]), outcomeRows],
  evenness: [0, number(-1, 1)],
};

/** The typed values, blended towards the likeliest alone (evenness −1) or all alike (+1).
 * @param {StateOf<typeof SOURCE>} state @returns {{p: number[], normalize: true}} */
export function sourceOf({ outcomes, evenness }) {
  const values = valuesOf(outcomes, 1);
  const [low, high] = extent(values);
  if (evenness === 0 || low < 0 || high === 0) return { p: values, normalize: true };
  const total = values.reduce((sum, value) => sum + value / high, 0);
  const [peak, blend] = [values.indexOf(high), Math.abs(evenness)];
  const target = (/** @type {number} */ index) =>
    evenness > 0 ? 1 / values.length : Number(index === peak);
  return {
    p: values.map((value, index) => ((1 - blend) * value) / high / total + blend * target(index)),
    normalize: true,
  };
}

/** @param {StateOf<typeof SOURCE & typeof UNIT>} state */
export async function askEntropy(state) {
  const { unit, outcomes } = state;
  const reply = await post("entropy", { ...sourceOf(state), unit });
  return { ...reply, outcomes, unit: UNIT_NAMES[unit] };
}

/** @param {StateOf<typeof SOURCE>} state */
export async function askHuffman(state) {
  const source = sourceOf(state);
  const [{ probabilities }, huffman] = await Promise.all([
    post("entropy", source),
    post("huffman", source),
  ]);
  return { outcomes: state.outcomes, probabilities, huffman };
}

/** The user's code, if there is one. Its symbols are row numbers. @param {string[][]} outcomes */
export function ownCodeOf(outcomes) {
  const codes = outcomes.map(([, , word]) => word.replace(/\s/g, "") || null);
  return codes.some(Boolean) ? { codes, symbols: codes.map((_, index) => String(index)) } : null;
}

/** The verdict on the user's code, or why it has none. @param {StateOf<typeof SOURCE>} state */
export async function askOwnCode(state) {
  const own = ownCodeOf(state.outcomes);
  const reply =
    own && (await post("code/check", { ...own, ...sourceOf(state) }).catch(onlyRefusal));
  const [check, refusal] = reply instanceof Refusal ? [null, reply] : [reply, null];
  return { outcomes: state.outcomes, codes: own?.codes ?? [], check, refusal };
}

/** @param {boolean} hasCode */
const sourceTable = (hasCode) =>
  outcomeTable({
    sides: ["P"],
    hasCode,
    results: [[t("Probability")]],
    async ask(state) {
      const { probabilities } = await post("entropy", sourceOf(state));
      return (row) => [precise(probabilities[row], 3)];
    },
  });

export const SOURCE_CONTROLS = {
  evenness: slider(t("Peaked ↔ uniform"), { min: -1, max: 1, step: 0.02 }),
  outcomes: sourceTable(false),
};
export const CODE_CONTROLS = { ...SOURCE_CONTROLS, outcomes: sourceTable(true) };
