// One logit and one label in a float type, as the figures on safe forms share them.

import { number, oneOf } from "../../shared/state/schema.js";
import { choices, slider } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { plain, precise } from "../../shared/ui/numbers.js";

export const TYPES = /** @type {const} */ (["float16", "bfloat16", "float32", "float64"]);
// Digits to print: one more than each type holds, so that its rounding shows.
const SHOWN_DIGITS = { float16: 5, bfloat16: 4, float32: 8, float64: 16 };

/** @param {number} value @param {keyof typeof SHOWN_DIGITS} dtype */
export const inType = (value, dtype) =>
  Number.isSafeInteger(value) ? plain(value) : precise(value, SHOWN_DIGITS[dtype]);

/** @satisfies {import("../../shared/state/store.js").Table} */
export const table = {
  function: ["cross_entropy", oneOf("cross_entropy", "sigmoid")],
  logit: [17, number(-Infinity, Infinity)],
  label: [0, number(0, 1)],
  dtype: ["float32", oneOf(...TYPES)],
};
export const page = { path: "stability", state: { view: "break" } };
export const controls = {
  logit: slider(t("Logit z"), { min: -12.2, max: 12.2, step: 0.02, scale: "asinh" }),
  label: slider(
    t("Label y"),
    { min: 0, max: 1, step: 0.01 },
    // The page's derivation shows the loss whichever function is chosen.
    { isDisabled: (state) => state.function === "sigmoid" && state.view !== "derive" },
  ),
  dtype: choices(
    t("Number type"),
    TYPES.map((name) => [name, name]),
  ),
  function: choices(t("Function"), [
    ["cross_entropy", t("Cross-entropy")],
    ["sigmoid", t("Sigmoid alone")],
  ]),
};
