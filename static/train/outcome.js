// The scores, and one sentence on what is happening.

import { isDrawable } from "../shared/state/dataset.js";
import { byId, fillSlots, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { LOSS_NAMES, LOSSES } from "../shared/ui/losses.js";
import { fixed, percent, precise, whole } from "../shared/ui/numbers.js";

// A smaller lead in accuracy than this counts as a tie.
const PLAIN_LEAD = 0.1;

/** @param {import("./race.js").Frame} frame */
const isStalled = (frame) => frame.train_accuracy < 0.5 && frame.gradient_norm < 0.1;

/** The tracks of cross-entropy and MSE, if both are racing. @param {import("./race.js").Race} race */
function rivalsIn(race) {
  const rivals = [race.track("cross_entropy"), race.track("mse")];
  return rivals.every(Boolean) ? rivals : [];
}

/** @param {import("./race.js").Race} race */
function opening(race) {
  const [entropy, mse] = rivalsIn(race).map((track) => track.frames[0]);
  if (!mse || !isStalled(mse) || race.state.optimizer === "adam")
    return t("Press Play to watch the neuron learn.");
  return t(
    "The neuron starts confidently wrong, but cross-entropy's gradient is {first} and MSE's only {second}. Press Play.",
    {
      first: precise(entropy.gradient_norm, 2),
      second: precise(mse.gradient_norm, 2),
    },
  );
}

/**
 * What to say if MSE is stalled, or was, while cross-entropy learnt.
 * @param {import("./race.js").Race} race @param {number} step @returns {string | null}
 */
function stallStory(race, step) {
  const rivals = rivalsIn(race);
  if (rivals.length === 0) return null;
  const [entropy, mse] = rivals.map((track) => track.at(step));
  const shares = {
    first: percent(entropy.train_accuracy, 0),
    second: percent(mse.train_accuracy, 0),
  };
  if (isStalled(mse) && !isStalled(entropy)) {
    return t(
      "Cross-entropy gets {first} of the points right. MSE is stuck at {second}: far from 0 the sigmoid is flat, so its gradient has all but vanished.",
      shares,
    );
  }
  const [first, second] = rivals.map(
    (track) => track.upTo(step).find((frame) => frame.train_accuracy >= 0.9)?.step,
  );
  if (first > 0 && second > 2 * first && entropy.train_accuracy - mse.train_accuracy < PLAIN_LEAD) {
    return t(
      "MSE got there in the end: it needed {second} steps to get 90% right, and cross-entropy {first}.",
      {
        first: whole(first),
        second: whole(second),
      },
    );
  }
  return null;
}

/** @param {import("./race.js").Race} race @param {number} step */
function standings({ tracks }, step) {
  const shares = tracks.map(
    (track) => `${LOSS_NAMES[track.loss]} ${percent(track.at(step).train_accuracy, 0)}`,
  );
  return t("Share of the training points that each gets right: {shares}.", {
    shares: shares.join(", "),
  });
}

/** @param {import("./race.js").Race} race @param {number} step */
function story(race, step) {
  const { tracks, state } = race;
  const ended = tracks.find(
    (track) => track.ending && step >= track.reached && track.ending.status !== "finished",
  );
  if (ended) return `${LOSS_NAMES[ended.loss]}: ${ended.ending.message}`;
  if (step === 0) return opening(race);
  const best = Math.max(...tracks.map((track) => track.at(step).train_accuracy));
  const needsTerms = isDrawable(state) && ["xor", "circle"].includes(state.data) && !state.points;
  if (needsTerms && best < 0.8 && state.terms.length === 0) {
    return t(
      "One neuron draws one straight line, and no line separates these points. Switch on the extra features.",
    );
  }
  if (tracks.length > 1) return stallStory(race, step) ?? standings(race, step);
  const frame = tracks[0].at(step);
  if (isStalled(frame) && tracks[0].loss === "mse") {
    return t("MSE is stuck: the neuron is confidently wrong, and there the sigmoid is flat.");
  }
  return t("The neuron has {share} of the training points right.", { share: percent(best) });
}

/** What to say if a run has ended far from its optimum.
 * @param {import("./race.js").Race} race @param {number} step @returns {string | undefined} */
function shortfall({ tracks }, step) {
  const short = tracks.find(
    ({ ending, reached }) =>
      step >= reached && ending?.warnings.some(({ type }) => type === "far_from_optimum"),
  );
  return short && `${LOSS_NAMES[short.loss]}: ${short.ending.message}`;
}

/** @param {import("./player.js").Player} player */
export function startOutcome(player) {
  player.onChange(() => {
    const { race, step } = player;
    if (!race || player.refusal) return setText(byId("story"), "");
    setText(byId("story"), story(race, step));
    // Until the first piece has been played, only its warnings about the data are true.
    const warnings = race.tracks.flatMap((track) => {
      const piece = track.pieces.findLast(({ state }) => state.step <= step);
      return (
        piece?.warnings ??
        track.pieces[0].warnings.filter(({ type }) => /_column|_class/.test(type))
      );
    });
    const worthSaying = warnings.find(
      ({ type }) => !["saturated", "separable"].includes(type) || step === race.lastStep,
    );
    setText(byId("warnings"), shortfall(race, step) ?? worthSaying?.msg ?? "");
    for (const loss of LOSSES) {
      const frame = race.track(loss)?.at(step);
      byId(`scores-${loss}`).hidden = !frame;
      if (!frame) continue;
      const pair = (
        /** @type {string} */ measure,
        /** @type {(value: number) => string} */ write,
      ) =>
        `${write(frame[`train_${measure}`])} / ${frame.test_loss === null ? "–" : write(frame[`test_${measure}`])}`;
      const three = (/** @type {number} */ value) => fixed(value, 3);
      fillSlots(
        { loss: pair("loss", three), accuracy: pair("accuracy", percent), f1: pair("f1", three) },
        byId(`scores-${loss}`),
      );
    }
  });
}
