// What becomes of the user's choices when the table changes.

/** @typedef {{label: string, positive: string, features: string[] | null, scores?: string}} Choices */
/** @typedef {{name: string, values: string[] | null}} Column */

/**
 * The choices that still apply to a new table. The others go back to the suggestions.
 * @param {Choices} choices @param {Column[]} columns of the new table
 * @param {Column[]} [before] the same cells as they were read before: a header or an encoding
 *   renames columns, but leaves them in their places
 * @returns {Choices}
 */
export function carriedOver({ label, positive, features }, columns, before = []) {
  const named = new Map(columns.map((column) => [column.name, column]));
  if (before.length === columns.length)
    for (const [at, { name }] of before.entries())
      if (!named.has(name)) named.set(name, columns[at]);
  const answers = named.get(label);
  const found = features?.flatMap((name) => named.get(name)?.name ?? []) ?? [];
  return {
    label: answers?.name ?? "",
    positive: answers?.values?.includes(positive) ? positive : "",
    features: found.length === features?.length ? found : null,
  };
}

/**
 * A column is no feature while it is the label, and is one again afterwards.
 * @template {Record<string, any>} State @param {State} state @returns {State}
 */
export const withoutLabel = (state) => ({
  ...state,
  features: state.features?.filter((/** @type {string} */ name) => name !== state.label) ?? null,
});
