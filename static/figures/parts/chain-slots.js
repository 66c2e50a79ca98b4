// The chain rule in numbers that multiply out as they are printed.

import { t } from "../../shared/ui/i18n.js";
import { precise, working } from "../../shared/ui/numbers.js";
import { partOf } from "./by-loss.js";

/**
 * @param {import("../../shared/net/api.js").ReplyOf<"loss/parts">} parts for one example @param {string[]} losses
 * @param {number} factor the logit's derivative by what the gradient is taken by
 * @param {number} digits
 */
export function chainSlots(parts, losses, factor, digits) {
  /** @type {Record<string, string>} */
  const slots = { chainNote: "" };
  for (const loss of losses) {
    const { by_output: byOutput, gradients } = partOf(parts, loss);
    // The chain of a loss that is not written in σ starts at the logit.
    const [first, slope] = byOutput ? [byOutput[0], parts.derivatives[0]] : [gradients[0], 1];
    const texts = working(
      [first, slope, factor],
      (a, b, c) => a * b * c,
      factor * gradients[0],
      (value) => precise(value, digits),
    );
    ["byOutput", "slope", "factor", "gradient"].forEach((name, at) => {
      slots[`${loss}.${name}`] = texts[at];
    });
    if (byOutput && !Number.isFinite(first))
      slots.chainNote = t(
        "A factor is too large for a 64-bit number here, so σ′ is cancelled before multiplying.",
      );
  }
  return slots;
}
