// The user's choices for a table, and what becomes of them when the table changes.

/** @typedef {[column: string, value: string | string[]][]} Entries */
/** @typedef {{label: string, positive: string, features: string[] | null, kinds: Entries, missing: Entries, scores?: string, scoreClasses?: Entries}} Choices */
/** @typedef {{name: string, values: string[] | null}} Column */

/**
 * The choices that still apply to a new table. The others go back to the suggestions.
 * @param {Choices} choices @param {Column[]} columns of the new table
 * @param {Column[]} [before] the same cells as they were read before: a header or an encoding
 *   renames columns, but leaves them in their places
 * @returns {Choices}
 */
export function carriedOver({ label, positive, features, kinds, missing }, columns, before = []) {
  const named = new Map(columns.map((column) => [column.name, column]));
  if (before.length === columns.length)
    for (const [at, { name }] of before.entries())
      if (!named.has(name)) named.set(name, columns[at]);
  const answers = named.get(label);
  const found = features?.flatMap((name) => named.get(name)?.name ?? []) ?? [];
  /** What is declared is true of these cells, and may be false of another file's. @type {(entries: Entries) => Entries} */
  const declared = (entries) =>
    entries.flatMap(([name, value]) => {
      const column = before.length > 0 && named.get(name);
      return column ? [[column.name, value]] : [];
    });
  return {
    label: answers?.name ?? "",
    positive: answers?.values?.includes(positive) ? positive : "",
    features: found.length === features?.length ? found : null,
    kinds: declared(kinds),
    missing: declared(missing),
  };
}

/** An empty value takes the column's entry away. @param {Entries} entries @param {string} column @param {string | string[]} value @returns {Entries} */
export function withEntry(entries, column, value) {
  const changed = new Map(entries).set(column, value);
  return [...changed].filter(([, own]) => own.length > 0);
}

/** Commas part the values, unless semicolons do. @param {string} typed @returns {string[]} */
export function readValues(typed) {
  const values = typed.split(typed.includes(";") ? ";" : ",").map((value) => value.trim());
  return [...new Set(values)].filter(Boolean);
}

/** @param {string[]} values */
export const writeValues = (values) =>
  values.some((value) => value.includes(",")) ? `${values.join("; ")};` : values.join(", ");
