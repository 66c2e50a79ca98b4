// The choice of data, which the Train and Data pages hold alike and hand to each other.

import { MAX_DRAWN_CLASSES } from "../chart/classes.js";
import { t } from "../ui/i18n.js";
import { flag, integer, list, number, oneOf, optional, text, tuple, where } from "./schema.js";

/** @typedef {import("./store.js").State} State */
/** @typedef {import("./store.js").StateOf<typeof DATA_TABLE>} DataState */

export const MAX_POINTS = 2000;
const GENERATED = ["blobs", "overlap", "imbalanced", "outliers", "xor", "circle", "moons"];

const LABELS = [...Array(MAX_DRAWN_CLASSES).keys()];

export const coordinate = number(-1e6, 1e6);
// [label, 1 for a test point or else 0, one or two coordinates]
const point = where(
  list(coordinate, 3, 4),
  ([label, isTest]) => LABELS.includes(label) && [0, 1].includes(isTest),
);
const name = text(1000);

/** An empty label or positive class, or null features, mean the suggested ones. @satisfies {import("./store.js").Table} */
export const DATA_TABLE = {
  data: ["blobs", text(100)],
  size: [200, integer(2, MAX_POINTS)],
  noise: [0.2, number(0, 1)],
  // Of drawn and generated points. A table has as many as its label has.
  classes: [2, integer(2, MAX_DRAWN_CLASSES)],
  points: [
    null,
    optional(
      where(list(point, 1, MAX_POINTS), (all) => all.every((p) => p.length === all[0].length)),
    ),
  ],
  terms: [[], list(oneOf("11", "12", "22"), 0, 3)],
  label: ["", name],
  positive: ["", name],
  features: [null, optional(list(name, 0, 1000))],
  // [column, kind] and [column, values that mean missing], for the columns that have them declared.
  kinds: [[], list(tuple(name, oneOf("number", "category")), 0, 1000)],
  missing: [[], list(tuple(name, list(text(200), 0, 100)), 0, 1000)],
  test: [0.2, number(0, 0.95)],
  seed: [0, integer(0, 2 ** 32 - 1)],
  standardize: [true, flag],
  l2: [0, number(0, 1e6)],
  balance: [false, flag],
};

/** What is forgotten when other data is chosen. */
export const NO_CHOICES = {
  points: null,
  classes: 2,
  label: "",
  positive: "",
  features: null,
  kinds: [],
  missing: [],
};

/** What another page needs in order to open the same data. @param {State} state @returns {State} */
export function dataStateOf(state) {
  const unused = isDrawable(state) ? ["kinds", "missing"] : ["size", "noise", "classes", "terms"];
  // With no penalty chosen, each page has its own default.
  if (!state.l2) unused.push("l2");
  const keys = Object.keys(DATA_TABLE).filter((key) => !unused.includes(key));
  return Object.fromEntries(keys.map((key) => [key, state[key]]));
}

/** @param {State} state */
export const isUpload = (state) => !state.points && /^[0-9a-f]{32}$/.test(state.data);

/** Drawn or generated: its points can be edited, and are never standardised. @param {State} state */
export const isDrawable = (state) => state.points !== null || GENERATED.includes(state.data);

/** @param {State} state */
export const hasTwoCoordinates = (state) => isDrawable(state) && state.points?.[0].length !== 3;

/** The pairs of coordinates whose products are features. @param {State} state @returns {number[][]} */
export const productsOf = (state) =>
  hasTwoCoordinates(state)
    ? state.terms.map((/** @type {string} */ term) => [...term].map((digit) => Number(digit) - 1))
    : [];

/** @param {string[]} classes as the API has them @returns {string[]} their names on a page */
export function classNames(classes) {
  if (classes.some((name, index) => name !== String(index))) return classes;
  if (classes.length === 2) return [t("No (0)"), t("Yes (1)")];
  return classes.map((number) => t("Class {number}", { number }));
}

/** Of drawn or generated points. @param {State} state @returns {number} */
export const classCountOf = ({ classes, points }) =>
  Math.max(classes, ...(points ?? []).map((/** @type {number[]} */ [label]) => label + 1));

/** @template Value @param {[string, Value][]} entries @returns {Record<string, Value> | null} as the API takes them */
export const byColumn = (entries) => (entries.length ? Object.fromEntries(entries) : null);

/** A column is no feature while it is the label, and is one again afterwards. @param {State} state @returns {State} */
export const withoutLabel = (state) => ({
  ...state,
  features: state.features?.filter((/** @type {string} */ name) => name !== state.label) ?? null,
});

/** The rows and their split, as the API takes them. @param {State} state */
export function splitOf(state) {
  const {
    size,
    noise,
    seed,
    label,
    positive,
    features,
    points,
    kinds: declared,
  } = /** @type {DataState} */ (state);
  const products = productsOf(state);
  const count = classCountOf(state);
  if (points) {
    const named = count > 2 && { classes: LABELS.slice(0, count).map(String) };
    const x = points.map((point) => point.slice(2));
    const y = points.map(([answer]) => answer);
    const testRows = points.flatMap(([, isTest], index) => (isTest ? [index] : []));
    return { dataset: { x, y, ...named, test_rows: testRows, products }, seed };
  }
  // A label has classes, whatever its kind.
  const kinds = byColumn(declared.filter(([column]) => column !== label));
  const choices = { label, positive, features, kinds, missing: byColumn(state.missing) };
  const chosen = Object.entries(choices).filter(([, value]) => value);
  const generated = { size, noise, seed, products, ...(count > 2 && { classes: count }) };
  const options = isDrawable(state) ? generated : Object.fromEntries(chosen);
  return { dataset: { id: state.data, ...options }, test_fraction: state.test, seed };
}

/** The data and the options that shape the objective. @param {State} state */
export const problemOf = (state) => ({
  ...splitOf(state),
  standardize: state.standardize && !isDrawable(state),
  ...(state.l2 !== null && { l2: state.l2 }),
  class_weight: state.balance ? /** @type {const} */ ("balanced") : null,
});
