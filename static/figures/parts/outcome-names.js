// Keeping the outcomes' names apart.

import { t } from "../../shared/ui/i18n.js";
import { letter, shortened } from "../../shared/ui/numbers.js";

/** The first name that comes twice. @param {string[]} names */
export function repeatedIn(names) {
  const seen = new Set();
  return names.find((name) => seen.size === seen.add(name).size);
}

/** @param {string} name */
export const repeatedName = (name) =>
  t("Two outcomes are called “{name}”. Give each its own name.", { name: shortened(name, 30) });

/** The first letter, from this row on, that is not yet a name. @param {string[][]} outcomes @param {number} row */
export function unusedName(outcomes, row) {
  const names = new Set(outcomes.map(([name]) => name));
  let number = row;
  while (names.has(letter(number))) number += 1;
  return letter(number);
}
