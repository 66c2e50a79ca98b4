// Fetches what the three tabs about codes show.

import { onlyRefusal, post } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { precise, shortened } from "../shared/ui/numbers.js";
import { SOURCE_KEYS, sourceOf } from "./state.js";

/**
 * @typedef {object} Coding
 * @property {string[][]} outcomes
 * @property {{p: number[], normalize: true}} source
 * @property {number[]} probabilities
 * @property {any} huffman the reply of /huffman
 * @property {{codes: (string | null)[], symbols: string[]} | null} own the user's code; its symbols are row indices
 * @property {any} check the reply of /code/check, or a Refusal, or null with no code
 */

/** @param {import("../distribution/editor.js").Editor} editor @param {Record<string, (coding: Coding) => unknown>} views */
export function startCodes(editor, views) {
  async function update(/** @type {import("../shared/state/store.js").State} */ state) {
    const { outcomes, view } = state;
    const source = sourceOf(state);
    const codes = outcomes.map(([, , word]) => word.replace(/\s/g, "") || null);
    const own = codes.some(Boolean)
      ? { codes, symbols: codes.map((_, index) => String(index)) }
      : null;
    const { probabilities } = await post("entropy", source);
    const [huffman, check] = await Promise.all([
      post("huffman", source),
      own && post("code/check", { ...own, ...source }).catch(onlyRefusal),
    ]);
    editor.fill((index) =>
      index < outcomes.length
        ? [precise(probabilities[index]), "", shortened(huffman.codes[index] ?? "–", 16)]
        : [],
    );
    await views[view]({ outcomes, source, probabilities, huffman, own, check });
  }
  keepLive(editor.store, Object.keys(views), SOURCE_KEYS, update, editor.report);
}
