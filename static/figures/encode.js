// A message, sent in the user's own code.

import { post } from "../shared/net/api.js";
import { text } from "../shared/state/schema.js";
import { t } from "../shared/ui/i18n.js";
import { whole } from "../shared/ui/numbers.js";
import { repeatedIn, repeatedName } from "./parts/outcome-names.js";
import { splitMessage } from "./parts/outcome-text.js";
import { PASTING } from "./parts/outcomes.js";
import { CODE_CONTROLS, SOURCE } from "./parts/source.js";
import { drawTranslator } from "./parts/translator.js";

/** @satisfies {import("../shared/state/store.js").Table} */
export const table = { ...SOURCE, ...PASTING, message: ["", text(50_000)] };
export const page = { path: "entropy", state: { view: "own" } };
export const controls = { outcomes: CODE_CONTROLS.outcomes };
export const parts = ["message"];

/** @type {import("./parts/translator.js").Translate} */
async function encode(typed, code, names, pasting) {
  const repeated = repeatedIn(names);
  if (repeated !== undefined) return repeatedName(repeated);
  const { rows, note } = splitMessage(typed, names, pasting);
  const { bits } = await post("code/encode", { ...code, message: rows.map(String) });
  const sizes = { bits: whole(bits.length), symbols: whole(rows.length) };
  return `${note} ${t("{bits} bits for {symbols} symbols:", sizes)}\n${bits}`.trimStart();
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  drawTranslator(element, store, {
    key: "message",
    slot: "encoded",
    title: t("Encode a message"),
    translate: encode,
  });
}
