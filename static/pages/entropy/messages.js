// Encoding a message in the user's own code, and decoding bits.

import { onlyRefusal, post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { whole } from "../../shared/ui/numbers.js";
import { repeatedIn, repeatedName } from "../distribution/paste.js";
import { joinMessage, splitMessage } from "../distribution/text.js";
import { ownCodeOf } from "./codes.js";

/** @typedef {(text: string, code: {codes: string[]}, names: string[], pasting: string) => Promise<string>} Translate */

/** @type {Translate} */
async function encode(text, code, names, pasting) {
  const repeated = repeatedIn(names);
  if (repeated !== undefined) return repeatedName(repeated);
  const { rows, isWordsOnly } = splitMessage(text, names, pasting);
  const { bits } = await post("code/encode", { ...code, message: rows.map(String) });
  const sizes = { bits: whole(bits.length), symbols: whole(rows.length) };
  const note = isWordsOnly ? `${t("Only the words are sent, without case or punctuation.")} ` : "";
  return `${note}${t("{bits} bits for {symbols} symbols:", sizes)}\n${bits}`;
}

/** @type {Translate} */
async function decode(text, code, names, pasting) {
  const { readings } = await post("code/decode", { ...code, bits: text.replace(/\s/g, "") });
  const [first, second] = readings.map((/** @type {string[]} */ rows) =>
    joinMessage(rows.map(Number), names, pasting),
  );
  return readings.length > 1 ? t("“{first}” or “{second}”", { first, second }) : first;
}

/** @param {import("../../shared/state/store.js").Store} store */
export function startMessages(store) {
  /** @param {string} key @param {string} slot @param {Translate} translate */
  const translator = (key, slot, translate) =>
    new View(store, {
      tabs: ["own"],
      keys: [key, "outcomes", "pasting"],
      within: `[data-slot="${slot}"]`,
      async ask({ [key]: text, outcomes, pasting }) {
        const code = ownCodeOf(outcomes);
        if (!text) return "";
        if (!code) return t("Type a word of 0s and 1s for each outcome in the table.");
        const names = outcomes.map((/** @type {string[]} */ [name]) => name);
        return translate(text, code, names, pasting).catch(
          (error) => (error instanceof RangeError ? error : onlyRefusal(error)).message,
        );
      },
      show: (text) => fillSlots({ [slot]: text }),
    });
  translator("message", "encoded", encode);
  translator("bits", "decoded", decode);
}
