// The kinds of value that a page's state may hold. Each checks a value from a link or a field.

import { t } from "../ui/i18n.js";
import { plain } from "../ui/numbers.js";

/** @typedef {(value: any) => any} Check returns the value, or throws a RangeError that says why not */

// Links leave defaults out, so changing a default or a key needs a new version and a migration.
export const LINK_VERSION = "3";

/** A check also states its rule, so that lessons can be held to it without a browser.
 * @param {object} rule @param {Check} check @returns {Check} */
const stating = (rule, check) => Object.assign(check, { rule });
/** @param {Check & {rule?: object}} check */
const ruleOf = (check) => check.rule ?? null;

/** @param {boolean} isFine @param {any} value @param {() => string} [reason] */
function accept(isFine, value, reason = () => t("This value is not allowed here.")) {
  if (!isFine) throw new RangeError(reason());
  return value;
}

/** @param {number} low @param {number} high @returns {Check} */
export const number = (low, high) =>
  stating({ low, high, whole: false }, (given) => {
    const value = given === "Infinity" || given === "-Infinity" ? Number(given) : given;
    return accept(typeof value === "number" && value >= low && value <= high, value, () =>
      t("Type a number from {low} to {high}.", { low: plain(low), high: plain(high) }),
    );
  });

/** @param {number} low @param {number} high @returns {Check} */
export const integer = (low, high) =>
  stating({ low, high, whole: true }, (value) =>
    accept(Number.isInteger(value) && value >= low && value <= high, value, () =>
      t("Type a whole number from {low} to {high}.", { low: plain(low), high: plain(high) }),
    ),
  );

/** @param {...unknown} options @returns {Check} */
export const oneOf = (...options) =>
  stating({ options }, (value) => accept(options.includes(value), value));

export const flag = oneOf(true, false);

/** @param {number} longest @returns {Check} */
export const text = (longest) =>
  stating({ longest }, (value) =>
    accept(typeof value === "string" && value.length <= longest, value, () =>
      t("The text is too long. Use at most {max_length} characters.", { max_length: longest }),
    ),
  );

/** @param {Check} item @param {number} least @param {number} most @returns {Check} */
export const list = (item, least, most) =>
  stating({ item: ruleOf(item), least, most }, (value) =>
    accept(Array.isArray(value) && value.length >= least && value.length <= most, value).map(item),
  );

/** @param {...Check} items @returns {Check} */
export const tuple = (...items) =>
  stating({ items: items.map(ruleOf) }, (value) =>
    accept(Array.isArray(value) && value.length === items.length, value).map((v, i) => items[i](v)),
  );

/** @param {Record<string, Check>} checks @returns {Check} */
export const record = (checks) => (value) =>
  Object.fromEntries(Object.entries(checks).map(([key, check]) => [key, check(value?.[key])]));

/** @param {Check} check @returns {Check} */
export const optional = (check) =>
  stating({ optional: ruleOf(check) }, (value) => (value === null ? null : check(value)));

/** @param {Check} check @param {(value: any) => boolean} holds @returns {Check} */
export const where = (check, holds) =>
  stating(ruleOf(check), (given) => {
    const value = check(given);
    return accept(holds(value), value);
  });
