// Changes to the example with K logits. They have no DOM, so other pages can link to it.

import { MAX_CLASSES, trueClassOf } from "../../figures/parts/true-class.js";

/** The change that removes a class. The label stays with its class, or else goes to the first.
 * @param {import("../../figures/parts/true-class.js").Classes} state @param {number} index */
export function withoutClass(state, index) {
  const label = trueClassOf(state);
  return {
    logits: state.logits.toSpliced(index, 1),
    trueClass: label === index ? 0 : label - Number(index < label),
  };
}

/** Probabilities that fit the page. If they are too many, the true class comes first and the
 * least likely others become one, which leaves the cross-entropy as it is.
 * @param {number[]} q @param {number} trueClass @returns {{q: number[], trueClass: number}} */
export function fitted(q, trueClass) {
  if (q.length <= MAX_CLASSES) return { q, trueClass };
  const others = q.toSpliced(trueClass, 1).sort((a, b) => b - a);
  const rest = others.splice(MAX_CLASSES - 2).reduce((sum, share) => sum + share);
  return { q: [q[trueClass], ...others, rest], trueClass: 0 };
}
