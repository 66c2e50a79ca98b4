// The reply of /coefficients as a sentence, and as cells for a spreadsheet.

import { t } from "../../shared/ui/i18n.js";
import { clamp, precise, shortened, whole } from "../../shared/ui/numbers.js";

/** @typedef {import("../../shared/net/api.js").ReplyOf<"coefficients">} Odds */
/** @typedef {Odds["bias"]} Term */

const ARBITRARY = ["separable", "dependent_columns", "not_converged"];

/** Whether the ratios only say where a fit happened to stop. @param {Odds} reply */
export const isArbitrary = (reply) => reply.withheld.some(({ type }) => ARBITRARY.includes(type));

/** The ratio and its ends, with the digits that tell them from 1. @param {Term} term @returns {string[]} */
export function ratiosOf({ odds_ratio: ratio, low, high, weight, standard_error: error }) {
  const size = Math.max(Math.abs(weight), error ?? 0) || 1;
  const digits = clamp(2 - Math.floor(Math.log10(size)), 3, 12);
  return [ratio, low, high].map((value) => (value === null ? "" : precise(Number(value), digits)));
}

/** Further out, a float has lost its digits. @param {number} p */
export const pValueText = (p) => (p < 1e-300 ? "< 10⁻³⁰⁰" : precise(p, 2));

/** @param {Odds} reply @param {Term} term */
export function sentenceOf(reply, term) {
  const [ratio, low, high] = ratiosOf(term);
  const names = {
    column: term.column,
    level: term.level ?? "",
    reference: term.level === null ? "" : reply.reference[term.column],
    yes: yesOf(reply),
  };
  const short = Object.entries(names).map(([key, name]) => [key, shortened(name, 60)]);
  const facts = { ...Object.fromEntries(short), ratio, low, high };
  if (isArbitrary(reply)) return t("These odds ratios should not be reported.");
  if (!Number.isFinite(term.weight))
    return t("One side of this comparison has rows of one class only, so it has no finite ratio.");
  if (term.in_product)
    return t("{column} is tied to a product, so its odds ratio cannot be read alone.", facts);
  const claim =
    term.level === null
      ? t(
          "With the other columns the same, one more unit of {column} goes with {ratio} times the odds of {yes}.",
          facts,
        )
      : t(
          "With the other columns the same, rows with {column} = {level} have {ratio} times the odds of {yes} that rows with {column} = {reference} have.",
          facts,
        );
  if (term.low === null) return claim;
  const range =
    (term.p_value ?? 1) < 0.05
      ? t("The 95% interval is {low} to {high}.", facts)
      : t("The 95% interval, {low} to {high}, includes 1, so the direction is unsure.", facts);
  return `${claim} ${range}`;
}

/** Which model the table describes. @param {Odds} reply */
export const basisOf = ({ rows }) =>
  rows === null
    ? t("These are the odds ratios of the model that you brought.")
    : t(
        "These come from a fit on all {rows} rows. The model that is judged here and saved learns from the training rows only, so with test rows its weights differ.",
        { rows: whole(rows) },
      );

/** @param {Odds} reply */
const yesOf = ({ label }) => `${label.name} = ${label.positive}`;

/** A spreadsheet would run a formula, even one in quotes, and split at a tab. @param {string} text */
const inert = (text) =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(?=[-+=@"])/, "'");

/** With every digit, and the notes below. @param {Odds} reply */
export function cellsOf(reply) {
  const titles = {
    odds_ratio: t("Odds ratio"),
    low: t("95% low"),
    high: t("95% high"),
    weight: t("Weight"),
    standard_error: t("Standard error"),
    p_value: t("p-value"),
  };
  /** @param {Term} term */
  const row = (term) => [
    inert(term === reply.bias ? t("bias") : term.column),
    ...(term.level === null ? ["", ""] : [term.level, reply.reference[term.column]].map(inert)),
    ...Object.keys(titles).map((field) => term[/** @type {keyof typeof titles} */ (field)] ?? ""),
  ];
  return [
    [t("Feature"), t("Level"), t("Reference level"), ...Object.values(titles)],
    ...[...reply.terms, reply.bias].map(row),
    [inert(`${t("The odds are those of {yes}.", { yes: yesOf(reply) })} ${basisOf(reply)}`)],
    ...[...reply.withheld, ...reply.warnings].map(({ msg }) => [inert(msg)]),
  ]
    .map((cells) => cells.join("\t"))
    .join("\n");
}
