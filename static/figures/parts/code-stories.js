// Explanations of entropy and codes, each chosen from the engine's reply.

import { t } from "../../shared/ui/i18n.js";
import { extent, precise } from "../../shared/ui/numbers.js";

// Dividing by the total rounds each probability by less than this share.
const ROUNDING = 1e-15;

/** @param {{probabilities: number[], perplexity: number}} reply of /entropy */
export function informationStory({ probabilities, perplexity }) {
  if (probabilities.filter((p) => p > 0).length === 1)
    return t("The outcome is certain, so hearing it tells you nothing: the entropy is 0.");
  const [least, most] = extent(probabilities);
  if (most - least <= ROUNDING * most)
    return t(
      "All outcomes are equally likely, which gives the highest entropy that this many outcomes can have.",
    );
  return t(
    "An outcome carries −log p of information, so a rare one carries more. Entropy is the mean information. These outcomes are as uncertain as {count} equally likely ones.",
    { count: precise(perplexity, 3) },
  );
}

/** @param {number[]} probabilities
 * @param {{codes: (string | null)[], expected_length: number, entropy: number}} huffman */
export function ladderStory(probabilities, { codes, expected_length: length, entropy }) {
  if (codes.filter(Boolean).length === 1)
    return t(
      "The outcome is certain, so nothing needs to be sent. Still, a word has at least 1 bit.",
    );
  const fits = (/** @type {string | null} */ word, /** @type {number} */ row) =>
    !word || Math.abs(probabilities[row] * 2 ** word.length - 1) <= ROUNDING;
  if (codes.every(fits))
    return t(
      "Every probability is a power of 1/2, so Huffman's code meets the entropy exactly. No readable code can go below it.",
    );
  return t(
    "No readable code can go below the entropy. Huffman's is {gap} bits above it, because each word needs a whole number of bits.",
    { gap: length - entropy < 1e-12 ? "< 10⁻¹²" : precise(length - entropy, 3) },
  );
}

/** @param {import("../../shared/net/api.js").ReplyOf<"code/check">} check whose symbols are row numbers
 * @param {(string | null)[]} codes @param {(rows: string[]) => string} spell */
export function codeStory(check, codes, spell) {
  if (check.ambiguity) {
    const [first, second] = check.ambiguity.readings.map(spell);
    return t(
      "The bits {bits} can be read as “{first}” or as “{second}”, so a receiver cannot tell what was sent.",
      { bits: check.ambiguity.bits, first, second },
    );
  }
  if (check.expected_length === Infinity)
    return t("An outcome that can happen has no word yet, so it could never be sent.");
  if (check.prefix) {
    return t(
      "The word for {second} starts with the word for {first}, so a receiver has to look ahead. Still, no message can be read in two ways.",
      { first: spell([check.prefix[0]]), second: spell([check.prefix[1]]) },
    );
  }
  if (codes.join("").length === 1) return t("There is one word, and it cannot be shorter.");
  return check.kraft_sum < 1
    ? t(
        "No word is the start of another, so each can be read as soon as it ends. The Kraft sum is under 1, so some word could be shorter.",
      )
    : t(
        "No word is the start of another, so each can be read as soon as it ends. The Kraft sum is 1, so no bit string is wasted.",
      );
}
