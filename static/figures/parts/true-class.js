// The classes of one example. This has no DOM, so other pages can link to such an example.

export const MAX_CLASSES = 12;

/** @typedef {{logits: number[], trueClass: number}} Classes */

/** A link may name a class that it does not have. @param {Classes} state */
export const trueClassOf = ({ logits, trueClass }) => Math.min(trueClass, logits.length - 1);
