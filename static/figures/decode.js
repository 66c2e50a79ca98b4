// Bits, read in the user's own code.

import { post } from "../shared/net/api.js";
import { text } from "../shared/state/schema.js";
import { t } from "../shared/ui/i18n.js";
import { joinMessage } from "./parts/outcome-text.js";
import { PASTING } from "./parts/outcomes.js";
import { CODE_CONTROLS, SOURCE } from "./parts/source.js";
import { drawTranslator } from "./parts/translator.js";

/** @satisfies {import("../shared/state/store.js").Table} */
export const table = { ...SOURCE, ...PASTING, bits: ["", text(200_000)] };
export const page = { path: "entropy", state: { view: "own" } };
export const controls = { outcomes: CODE_CONTROLS.outcomes };
export const parts = ["bits"];

/** @type {import("./parts/translator.js").Translate} */
async function decode(typed, code, names, pasting) {
  const { readings } = await post("code/decode", { ...code, bits: typed.replace(/\s/g, "") });
  const [first, second] = readings.map((rows) => joinMessage(rows.map(Number), names, pasting));
  return readings.length > 1 ? t("“{first}” or “{second}”", { first, second }) : first;
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  drawTranslator(element, store, {
    key: "bits",
    slot: "decoded",
    title: t("Decode bits"),
    translate: decode,
  });
}
