// The sentences about losses. The engine says which one is true.

import { t } from "../../shared/ui/i18n.js";
import { letter, percent, precise, whole } from "../../shared/ui/numbers.js";
import { partOf } from "./by-loss.js";

/** @import { ReplyOf } from "../../shared/net/api.js" */

/** @param {ReplyOf<"loss/parts">} parts for one example @param {number} label */
export function exampleStory({ situations: [situation], push_ratios: [ratio] }, label) {
  const values = { times: precise(ratio, 3) };
  const isSoft = label > 0 && label < 1;
  return {
    no_input: t(
      "With input 0 the weight has no effect, so both gradients by the weight are 0. Only the bias can change the output.",
    ),
    certain_and_wrong: t(
      "The neuron is certain and wrong, so cross-entropy is infinite. Its gradient is still finite, and MSE's is exactly 0.",
    ),
    matches: isSoft
      ? t(
          "The output is within 0.01 of the label. Cross-entropy's minimum is not 0 but the label's own entropy.",
        )
      : t("The output is within 0.01 of the label, so there is little left to learn."),
    steep: t(
      "Here the sigmoid is still steep, so it stalls neither loss. Cross-entropy pushes {times} times as hard.",
      values,
    ),
    beyond_floats: t(
      "The output misses the label, but the sigmoid is so flat here that MSE's gradient is under 10⁻³⁰⁸ of cross-entropy's.",
    ),
    confidently_wrong: t(
      "The neuron is confidently wrong. MSE's gradient keeps the tiny factor σ′, so cross-entropy pushes {times} times as hard.",
      values,
    ),
    too_sure: t(
      "The neuron is surer than its label. MSE's gradient keeps the tiny factor σ′, so cross-entropy pulls it back {times} times as hard.",
      values,
    ),
    nearly_right: t(
      "The neuron is confident and right, with only a small error left. Cross-entropy pushes {times} times as hard to close it.",
      values,
    ),
  }[situation];
}

/** @param {ReplyOf<"loss/parts">} parts */
export function sharesStory(parts) {
  const worst = parts.worst_rows;
  if (worst.length === 0)
    return t("Every output matches its label, so there is no gradient to share.");
  const [at] = worst;
  const [first, second] = ["cross_entropy", "mse"].map(
    (loss) => partOf(parts, loss).gradient_shares[at],
  );
  const values = { row: at + 1, first: percent(first), second: percent(second) };
  return [
    worst.length === 1
      ? t("Row {row} has the largest cross-entropy.", values)
      : t("Row {row} ties for the largest cross-entropy.", values),
    second === null
      ? t("It makes {first} of cross-entropy's gradient. MSE's gradient is 0 in every row.", values)
      : t("It makes {first} of cross-entropy's gradient, and {second} of MSE's.", values),
  ].join(" ");
}

/** @param {NonNullable<ReplyOf<"loss/descent">["mse"]>} path @param {number} steps */
export function descentStory(path, steps) {
  const { outcome, steps_to_side: side, steps_to_arrive: arrival } = path;
  const values = { side: whole(side ?? 0), arrival: whole(arrival ?? 0), steps: whole(steps) };
  return {
    left: t(
      "The outputs are at the best fit at step {arrival}, but have left it by step {steps}.",
      values,
    ),
    side_then_fit: t(
      "The outputs reach the correct side of 0.5 at step {side}, and the best fit at step {arrival}.",
      values,
    ),
    fit: t("The outputs reach the best fit at step {arrival}.", values),
    other_fit: t(
      "By step {steps} this loss has found another fit, which it rates above cross-entropy's best.",
      values,
    ),
    side: t(
      "The outputs reach the correct side of 0.5 at step {side}, but not the best fit by step {steps}.",
      values,
    ),
    neither: t("The outputs have not reached the best fit by step {steps}.", values),
    diverged: t(
      "The descent stops at step {step}, where the gradient is undefined or too large to follow.",
      { step: whole(path.weights.length - 1) },
    ),
  }[outcome];
}

/** @param {import("../softmax-loss.js").SoftmaxLoss} reply for one row @param {number[]} logits @param {number} label */
export function softmaxStory(reply, logits, label) {
  // Only a masked class has a probability of exactly 0. Any other 0 is too small for 64 bits.
  const isUnderflow = reply.probabilities[0][label] === 0 && logits[label] > -Infinity;
  const small = (/** @type {number | null} */ value) => (isUnderflow ? "≈0" : precise(value, 3));
  const values = {
    name: letter(label),
    leader: letter(logits.indexOf(Math.max(...logits))),
    q: small(reply.probabilities[0][label]),
    p: precise(reply.targets[0][label], 3),
    floor: reply.floors[0] ? precise(reply.floors[0], 3) : "0",
    push: precise(reply.cross_entropy.gradients[0][label], 3),
    nudge: small(reply.mse.gradients[0][label]),
  };
  return {
    undefined: t(
      "A logit of −∞ masks its class. With every class masked there are no probabilities: give one of them a finite logit.",
    ),
    certain_and_wrong: t(
      "A logit of −∞ masks a class whose target is above 0, so the cross-entropy is infinite. A masked class is free only where its target is 0.",
    ),
    matches: t(
      "Every probability is within 0.01 of its target. However the logits move, the cross-entropy cannot fall below the target's entropy, {floor}.",
      values,
    ),
    too_sure: t(
      "{name} has probability {q}, but smoothing sets its target at only {p}. So cross-entropy lowers the true class's logit: its gradient is {push}.",
      values,
    ),
    ahead: t(
      "No class is ahead of the true class {name}, whose probability is {q}. Cross-entropy raises each logit whose probability is below its target, and lowers each that is above.",
      values,
    ),
    stalled: t(
      "The true class {name} has a probability of only {q}. Cross-entropy's gradient by its logit is {push}. MSE's is multiplied by that probability and is only {nudge}, so MSE stalls.",
      values,
    ),
    behind: t(
      "{leader} is ahead of the true class {name}, whose probability is {q}. The gradient by the true class's logit is {push} for cross-entropy and {nudge} for MSE.",
      values,
    ),
  }[reply.situations[0]];
}

/** @param {import("../../shared/net/api.js").ReplyOf<"loss/parts">} parts of one example */
export function hingeStory({ hinge }) {
  if (!hinge) return "";
  return hinge.values[0] === 0
    ? t(
        "This example is right by a margin of 1 or more, so the hinge costs nothing and gives no push.",
      )
    : t("The hinge is a straight line until the margin reaches 1, so its push has one size there.");
}
