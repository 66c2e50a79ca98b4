// The kinds of value that a page's state may hold. Each checks a value from a link or a field.

import { t } from "../ui/i18n.js";
import { plain } from "../ui/numbers.js";

/** Returns the value, or throws a RangeError that says why not.
 * @template [T=any] @typedef {((value: any) => T) & {rule?: object | null}} Check */

// Links leave defaults out, so changing a default or a key needs a new version and a migration.
export const LINK_VERSION = "3";

/** A check also states its rule, so that lessons can be held to it without a browser.
 * @template T @param {object | null} rule @param {Check<T>} check @returns {Check<T>} */
const stating = (rule, check) => Object.assign(check, { rule });
/** @param {Check} check */
const ruleOf = (check) => check.rule ?? null;

/** @param {boolean} isFine @param {any} value @param {() => string} [reason] */
function accept(isFine, value, reason = () => t("This value is not allowed here.")) {
  if (!isFine) throw new RangeError(reason());
  return value;
}

/** @param {number} low @param {number} high @returns {Check<number>} */
export const number = (low, high) =>
  stating({ low, high, whole: false }, (given) => {
    const value = given === "Infinity" || given === "-Infinity" ? Number(given) : given;
    return accept(typeof value === "number" && value >= low && value <= high, value, () =>
      t("Type a number from {low} to {high}.", { low: plain(low), high: plain(high) }),
    );
  });

/** @param {number} low @param {number} high @returns {Check<number>} */
export const integer = (low, high) =>
  stating({ low, high, whole: true }, (value) =>
    accept(Number.isInteger(value) && value >= low && value <= high, value, () =>
      t("Type a whole number from {low} to {high}.", { low: plain(low), high: plain(high) }),
    ),
  );

/** @template {string | number | boolean | null} T @param {...T} options @returns {Check<T>} */
export const oneOf = (...options) =>
  stating({ options }, (value) => accept(options.includes(value), value));

export const flag = oneOf(true, false);

/** @param {number} longest @returns {Check<string>} */
export const text = (longest) =>
  stating({ longest }, (value) =>
    accept(typeof value === "string" && value.length <= longest, value, () =>
      t("The text is too long. Use at most {max_length} characters.", { max_length: longest }),
    ),
  );

/** @template T @param {Check<T>} item @param {number} least @param {number} most @returns {Check<T[]>} */
export const list = (item, least, most) =>
  stating({ item: ruleOf(item), least, most }, (value) =>
    accept(Array.isArray(value) && value.length >= least && value.length <= most, value).map(item),
  );

/** @template {unknown[]} T @param {{[K in keyof T]: Check<T[K]>}} items @returns {Check<T>} */
export const tuple = (...items) =>
  stating({ items: items.map(ruleOf) }, (value) =>
    accept(Array.isArray(value) && value.length === items.length, value).map(
      (/** @type {unknown} */ v, /** @type {number} */ i) => items[i](v),
    ),
  );

/** @template {Record<string, unknown>} T @param {{[K in keyof T]: Check<T[K]>}} checks @returns {Check<T>} */
export const record = (checks) => (value) =>
  /** @type {T} */ (
    Object.fromEntries(Object.entries(checks).map(([key, check]) => [key, check(value?.[key])]))
  );

/** @template T @param {Check<T>} check @returns {Check<T | null>} */
export const optional = (check) =>
  stating({ optional: ruleOf(check) }, (value) => (value === null ? null : check(value)));

/** @template T @param {Check<T>} check @param {(value: T) => boolean} holds @returns {Check<T>} */
export const where = (check, holds) =>
  stating(ruleOf(check), (given) => {
    const value = check(given);
    return accept(holds(value), value);
  });
