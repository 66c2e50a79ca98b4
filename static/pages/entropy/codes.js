// Fetches what the three tabs about codes show.

import { onlyRefusal, post } from "../../shared/net/api.js";
import { sourceOf } from "./state.js";

/**
 * @typedef {object} Coding
 * @property {string[][]} outcomes
 * @property {number[]} probabilities
 * @property {any} huffman the reply of /huffman
 * @property {ReturnType<typeof ownCodeOf>} own
 * @property {any} check the reply of /code/check, or a Refusal, or null with no code
 * @property {any} blocks the reply of /huffman/blocks, on the tab that shows it
 */

/** The user's code, if there is one. Its symbols are row numbers. @param {string[][]} outcomes */
export function ownCodeOf(outcomes) {
  const codes = outcomes.map(([, , word]) => word.replace(/\s/g, "") || null);
  return codes.some(Boolean) ? { codes, symbols: codes.map((_, index) => String(index)) } : null;
}

/** @param {import("../../shared/state/store.js").State} state @returns {Promise<Coding>} */
export async function askCoding(state) {
  const { outcomes, view } = state;
  const [source, own] = [sourceOf(state), ownCodeOf(outcomes)];
  const { probabilities } = await post("entropy", source);
  const [huffman, check, blocks] = await Promise.all([
    post("huffman", source),
    own && post("code/check", { ...own, ...source }).catch(onlyRefusal),
    view === "ladder" ? post("huffman/blocks", source) : null,
  ]);
  return { outcomes, probabilities, huffman, own, check, blocks };
}
