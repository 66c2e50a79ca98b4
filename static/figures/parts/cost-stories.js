// Explanations of cross-entropy, each chosen from the engine's reply.

import { t } from "../../shared/ui/i18n.js";
import { precise, shortened } from "../../shared/ui/numbers.js";

/** The index of the one outcome that P is sure of, or −1. @param {number[]} p */
export const labelOf = (p) =>
  p.filter((share) => share > 0).length === 1 && p.length > 1 ? p.indexOf(1) : -1;

/** @param {{p: number[], q: number[], kl: number, terms: {kl: number[]}, outcomes: string[][], unit: string}} shown */
export function costStory({ p, q, kl, terms, outcomes, unit }) {
  const nameOf = (/** @type {number} */ index) => shortened(outcomes[index][0], 20);
  if (kl === Infinity) {
    return t(
      "Q gives {name} no chance, but P can produce it: its cost −log 0 is infinite. That is why a label must be P and never Q.",
      { name: nameOf(terms.kl.indexOf(Infinity)) },
    );
  }
  if (kl === 0)
    return t("Q equals P, so KL is 0 and the cross-entropy is at its lowest: the entropy of P.");
  const label = labelOf(p);
  if (label >= 0) {
    // Near 1, six digits would print −log 1.00000 beside a cost that is not 0.
    const rest = q.reduce((sum, share, index) => (index === label ? sum : sum + share), 0);
    const written = rest < 0.01 ? `(1 − ${precise(rest, 6)})` : precise(q[label], 6);
    return t(
      "P is a label: it is certain of {name}, so its entropy is 0. All that is left is −log {q}, the loss that the neuron minimises.",
      { name: nameOf(label), q: written },
    );
  }
  return t(
    "An ideal code made for Q costs {kl} {unit} more per message than one made for P. Press Play to move Q toward P by gradient descent; P itself never moves.",
    { kl: precise(kl, 3), unit },
  );
}

/** @param {{ideal_limit: number, whole_bit_limit: number}} traffic the reply of /divergence/messages */
export function messagesStory({ ideal_limit: ideal, whole_bit_limit: whole }) {
  if (ideal === Infinity)
    return t(
      "Q calls an outcome impossible, so its code has no word for it. Once P sends that outcome, the cost is infinite.",
    );
  const values = { ideal: precise(ideal), whole: precise(whole) };
  return Math.abs(ideal - whole) < 1e-12
    ? t(
        "The mean cost settles at the cross-entropy, {ideal} bits. Here a real code costs just the same.",
        values,
      )
    : t(
        "With ideal words of −log₂ q bits the mean settles at the cross-entropy, {ideal} bits. A real code's words have a whole number of bits, at least 1, so it settles at {whole}.",
        values,
      );
}
