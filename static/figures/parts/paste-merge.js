// Pasted columns, put into the table without losing what the paste does not mention.

import { t } from "../../shared/ui/i18n.js";
import { letter, parseNumber, shortened } from "../../shared/ui/numbers.js";
import { repeatedIn, unusedName } from "./outcome-names.js";

/** @typedef {import("../../shared/net/api.js").ReplyOf<"distribution/read">["columns"][number]} Column */

/** The rows that unnamed values are for: the table's own, unless the values are a new list.
 * @param {string[][]} table @param {string[]} values @returns {string[][]} */
function rowsFor(table, values) {
  if (values.length === table.length) return table;
  const shorter = Math.min(values.length, table.length);
  const isSame = (/** @type {number} */ at) =>
    parseNumber(values.at(at) ?? "") === parseNumber(table.at(at)?.[1] ?? "");
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(head)) head += 1;
  while (head + tail < shorter && isSame(-1 - tail)) tail += 1;
  if (head + tail < shorter) return values.map((_, row) => [letter(row), "", ""]);
  const rows = table.toSpliced(head, table.length - shorter);
  for (let row = head; rows.length < values.length; row += 1)
    rows.splice(row, 0, [unusedName(rows, row), "", ""]);
  return rows;
}

/** @param {string[][]} table @param {(Column | null)[]} sides @returns {string[][]} the rows to fill */
function layOut(table, sides) {
  const named = sides.flatMap((side) => (side?.names ? [side.names] : []));
  const known = new Map(table.map((row) => [row[0], row]));
  const names = [...new Set(named.flat())];
  const byName = names.map((name) => known.get(name) ?? [name, "", ""]);
  if (named.length === sides.length) return byName;

  const lengths = sides.map((side) => side?.values.length ?? table.length);
  const other = sides.findIndex((side) => !side?.names);
  const stranger = names.find((name) => !known.has(name));
  const isUnique = repeatedIn(table.map(([name]) => name)) === undefined;
  if (named.length > 0 && stranger === undefined && isUnique && lengths[other] === table.length)
    return table;
  const isEven = lengths.every((length) => length === lengths[0]);
  const isLettered = table.every(([name], row) => name === letter(row));
  const isRenaming = isEven && isLettered && !names.some((name) => known.has(name));
  if (named.length > 0 && !sides[other] && !isRenaming) {
    throw new RangeError(
      t("{side} has no value for “{name}”. Check the name, or paste {side} too.", {
        side: "PQ"[other],
        name: shortened(stranger ?? names[0], 30),
      }),
    );
  }
  if (!isEven) {
    const [p, q] = lengths;
    throw new RangeError(
      t("P has {p} values but Q has {q}. Give both the same outcomes.", { p, q }),
    );
  }
  if (named.length > 0) return names.map((name, row) => (table[row] ?? ["", "", ""]).with(0, name));
  return sides[0] ? rowsFor(table, sides[0].values) : table;
}

/**
 * Named values go to the row of that name, and others by position. A RangeError says why not.
 * @param {string[][]} table @param {(Column | null)[]} sides for P, and for Q if there is one;
 * null keeps the table's values @returns {string[][]}
 */
export function merge(table, sides) {
  const rows = layOut(table, sides).map((row) => [...row]);
  sides.forEach((column, side) => {
    if (!column) return;
    const { names, values } = column;
    const valueNamed = new Map(names?.map((name, index) => [name, values[index]]));
    rows.forEach((row, index) => {
      row[side + 1] = names ? (valueNamed.get(row[0]) ?? "0") : values[index];
    });
  });
  return rows;
}
