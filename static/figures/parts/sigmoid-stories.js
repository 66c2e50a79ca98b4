// The sentences of the sigmoid and softmax figures. The engine says which one is true.

import { t } from "../../shared/ui/i18n.js";
import { letter, percent, plain, precise } from "../../shared/ui/numbers.js";

/** @import { ReplyOf } from "../../shared/net/api.js" */

/** @param {import("./logit-axis.js").Point} point */
export function curveStory({ region, p, q, slope, odds, inverse }) {
  return {
    certain: t("Only an infinite logit gives certainty, and there the slope is exactly 0."),
    beyond_floats: t(
      "The less likely answer's probability is not 0, but it is too small for a 64-bit number to hold.",
    ),
    saturated: t(
      "The sigmoid is saturated: the less likely answer's probability is only {rest}, and the slope is {slope}. Moving the logit now changes almost nothing.",
      { rest: precise(Math.min(p, q), 3), slope: precise(slope, 3) },
    ),
    even: t("At logit 0 yes and no are equally likely, and the slope is at its ceiling of 1/4."),
    yes: t(
      "Yes is {times} times as likely as no, so the probability of yes is {p}. Drag along the curve.",
      { times: precise(odds, 3), p: percent(p) },
    ),
    no: t(
      "No is {times} times as likely as yes, so the probability of yes is {p}. Drag along the curve.",
      { times: precise(inverse, 3), p: percent(p) },
    ),
  }[region];
}

/** @param {ReplyOf<"sigmoid/neuron">} neuron */
export function neuronStory({ shape, threshold }) {
  const values = { middle: plain(threshold, 3) };
  return {
    level: t("With weight 0 the input is ignored, and the bias alone sets the answer."),
    step: t(
      "This is nearly a hard threshold at x = {middle}. Away from the jump the slope is almost 0, so nothing tells the neuron which way to move.",
      values,
    ),
    gradual: t(
      "The answer flips at x = −b/w = {middle}. The weight sets how steep the curve is, and the bias shifts it.",
      values,
    ),
  }[shape];
}

/** @param {number[]} logits @param {number} temperature @param {import("../softmax.js").Softmax} reply */
export function relativeStory(logits, temperature, { probabilities, ratios: [ratio] }, digits = 6) {
  const gap = plain(logits[0] - logits[logits.length - 1]);
  const divided = temperature === 1 ? gap : `${gap} / ${plain(temperature)}`;
  if (logits.length === 2 && logits[1] === 0) {
    return t("With two outcomes and the second at 0, the softmax is the sigmoid: σ({x}) = {p}.", {
      x: divided,
      p: precise(probabilities[0], digits),
    });
  }
  const values = {
    last: letter(logits.length - 1),
    gap,
    temperature: plain(temperature),
    ratio: ratio > 0 && ratio < Infinity ? precise(ratio, Math.min(digits, 4)) : `exp(${divided})`,
  };
  return temperature === 1
    ? t(
        "A's logit minus {last}'s is {gap}, so their odds are {ratio} to 1. Shift all the logits and no probability moves.",
        values,
      )
    : t(
        "A's logit minus {last}'s is {gap}. Temperature {temperature} divides that gap, so their odds are {ratio} to 1. A higher temperature evens the probabilities out, but never changes their order.",
        values,
      );
}
