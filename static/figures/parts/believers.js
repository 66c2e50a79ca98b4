// The losses whose beliefs are compared: the engine's, some well-known formulas, and the typed one.

import { list, oneOf } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, lossChoice, lossLine, TYPED } from "../../shared/ui/losses.js";
import { lossesOf, lossPicker, OFFERED } from "./chosen-losses.js";
import { formulaField, STARTERS, table as typed } from "./formula-field.js";
import { unitAxis } from "./judging.js";

/** @import { LineStyle } from "../../shared/chart/pen.js" */
/** @typedef {{name: string, style: LineStyle, formula?: string}} Believer */

/** @param {string} loss @returns {[string, Believer]} */
const fromEngine = (loss) => [loss, { name: LOSS_NAMES[loss], style: lossLine(loss) }];

/** @type {Record<string, Believer>} */
const BELIEVERS = Object.fromEntries([
  ...OFFERED.filter((loss) => loss !== TYPED).map(fromEngine),
  ["focal", { ...STARTERS.focal, style: { color: "spare-0", dash: "dashdot" } }],
  ["exponential", { ...STARTERS.exponential, style: { color: "spare-1", dash: "dash" } }],
  ["absolute", { ...STARTERS.absolute, style: { color: "ink", dash: "solid" } }],
  fromEngine(TYPED),
]);
const NAMES = Object.keys(BELIEVERS);

/** @satisfies {import("../../shared/state/store.js").Table} */
export const table = {
  believers: [
    ["cross_entropy", "focal", TYPED, "hinge", "mse"],
    list(oneOf(...NAMES), 1, NAMES.length),
  ],
  ...typed,
};
export const page = { path: "loss", state: { view: "beliefs" } };
export const controls = {
  believers: lossPicker(Object.fromEntries(NAMES.map((key) => [key, BELIEVERS[key].name]))),
  formula: formulaField,
};

/** The chosen ones, each with its `loss` as a request names it. @param {import("../../shared/state/store.js").StateOf<typeof table>} state */
export const believersOf = (state) =>
  lossesOf(state, "believers", NAMES).map((key) => {
    const { name, style, formula } = BELIEVERS[key];
    // Cross-entropy is a broad band, since other honest losses lie right on top of it.
    const broad = key === "cross_entropy" && { width: 7, opacity: 0.45 };
    return {
      key,
      name,
      style: { ...style, ...broad },
      loss: formula ? { formula } : lossChoice(key, state),
    };
  });

/** One of something for each loss, such as a memory of its last reply. @template T @param {() => T} make */
export const forEachBeliever = (make) => Object.fromEntries(NAMES.map((key) => [key, make()]));

/** Equal axes, so that promise and practice can be compared. @param {string} title */
export const shareAxis = (title = t("Predicted probability")) => ({
  ...unitAxis(title),
  tickformat: ".0%",
});
