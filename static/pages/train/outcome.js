// The scores, and one sentence on what is happening.

import { hasTwoCoordinates } from "../../shared/state/dataset.js";
import { byId, fillSlots, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, LOSSES } from "../../shared/ui/losses.js";
import { fixed, plain, precise, whole } from "../../shared/ui/numbers.js";
import { exactShare } from "./figures.js";
import { hasManyClasses } from "./layer.js";
import { ruleNote, ruleStory } from "./rule.js";
import { situationOf } from "./situation.js";

/** @typedef {import("./race.js").Race} Race */

const DATA_WARNINGS = ["single_class", "lone_class", "constant_column", "duplicate_column"];
// With so few rows, one class or equal columns are no mistake.
const TOY_ROWS = 2;
// More features always fit a few more points by chance.
const WORTHWHILE_GAIN = 0.1;

/** @param {Race} race */
function inseparable({ state, sample }) {
  const isMany = hasManyClasses(sample);
  if (isMany && (!hasTwoCoordinates(state) || state.terms.length > 0))
    return t("With these features, no weights put every training point in its own class.");
  if (!hasTwoCoordinates(state)) return t("No weights put every training point on its own side.");
  if (state.terms.length > 0)
    return t("With these features, no weights put every training point on its own side.");
  const { accuracy, curved_accuracy } = sample.best_fit;
  if ((curved_accuracy ?? 0) - accuracy < WORTHWHILE_GAIN)
    return t("The colours are mixed, so no line separates these points. Some will stay wrong.");
  if (isMany)
    return t(
      "One layer draws straight boundaries, and none separate these classes. Switch on the extra features.",
    );
  return t(
    "One neuron draws one straight line, and no line separates these points. Switch on the extra features.",
  );
}

/** @param {Race} race @param {number} step */
function standings({ tracks, sample }, step) {
  const accuracies = tracks.map((track) => track.at(step).train_accuracy);
  if (tracks.length === 1) {
    const share = exactShare(accuracies[0], 1);
    if (hasManyClasses(sample))
      return t("The layer has {share} of the training points right.", { share });
    return t("The neuron has {share} of the training points right.", { share });
  }
  const shares = tracks.map(({ loss }, at) => `${LOSS_NAMES[loss]} ${exactShare(accuracies[at])}`);
  return t("Share of the training points that each gets right: {shares}.", {
    shares: shares.join(", "),
  });
}

/** @param {import("./race.js").Frame} entropy @param {import("./race.js").Frame} mse @param {boolean} isMany */
function stuck(entropy, mse, isMany) {
  if (entropy === mse)
    return isMany
      ? t("MSE is stuck: the layer is confidently wrong, and there the softmax is flat.")
      : t("MSE is stuck: the neuron is confidently wrong, and there the sigmoid is flat.");
  const shares = {
    first: exactShare(entropy.train_accuracy),
    second: exactShare(mse.train_accuracy),
  };
  return isMany
    ? t(
        "Cross-entropy gets {first} of the points right. MSE is stuck at {second}: it barely feels its mistakes. The softmax is flat there, so it gets under a tenth of the gradient that cross-entropy would.",
        shares,
      )
    : t(
        "Cross-entropy gets {first} of the points right. MSE is stuck at {second}: it barely feels its mistakes. The sigmoid is flat there, so it gets under a tenth of the gradient that cross-entropy would.",
        shares,
      );
}

/** @param {Race} race @param {number} step */
function story(race, step) {
  const { tracks, state } = race;
  for (const track of tracks) {
    const ending = track.endingBy(step);
    if (ending && ending.status !== "finished")
      return `${LOSS_NAMES[track.loss]}: ${ending.message}`;
  }
  const situation = situationOf({
    runs: tracks.map((track) => ({ loss: track.loss, frames: track.upTo(step) })),
    rateSince: race.rateSince(step),
    hasEveryStep: race.stride === 1,
    optimizer: state.optimizer,
    bestFit: race.sample.best_fit,
  });
  const [entropy, mse] = ["cross_entropy", "mse"].map((loss) => race.shown(loss).at(step));
  const isMany = hasManyClasses(race.sample);
  switch (situation.kind) {
    case "overshooting":
      return t(
        "A learning rate of {rate} is too high here: a step that long can jump across the valley and raise the loss. Try a lower one.",
        { rate: plain(race.rateAt(step) ?? null) },
      );
    case "start":
      if (isMany) return t("Press Play to watch the layer learn.");
      return t("Press Play to watch the neuron learn.");
    case "wrong_start":
      return t(
        "They start alike, confidently wrong. The push to improve, the gradient, is {first} for cross-entropy and only {second} for MSE. Press Play.",
        { first: precise(entropy.gradient_norm, 2), second: precise(mse.gradient_norm, 2) },
      );
    case "inseparable":
      return inseparable(race);
    case "stuck":
      return stuck(entropy, mse, isMany);
    case "caught_up":
      return t(
        "MSE got there in the end: it needed {second} steps to get 90% right, and cross-entropy {first}.",
        { first: whole(situation.first), second: whole(situation.second) },
      );
    case "standings":
      return standings(race, step);
  }
}

/** One about the data holds at every step, and one about a run only at its end. @param {Race} race @param {number} step */
function warning(race, step) {
  const { tracks, sample } = race;
  // The story has said so already.
  const told = ruleStory(race, step) ? ["unsettled"] : [];
  const ofRuns = tracks.flatMap((track) =>
    (track.endingBy(step)?.warnings ?? [])
      .filter(({ type }) => !DATA_WARNINGS.includes(type) && !told.includes(type))
      .map(({ type, msg }) => ({ type, msg: `${LOSS_NAMES[track.loss]}: ${msg}` })),
  );
  const ofData = tracks[0].pieces[0].warnings.find(
    ({ type }) => DATA_WARNINGS.includes(type) && sample.train_rows > TOY_ROWS,
  );
  return (ofRuns.find(({ type }) => type === "far_from_optimum") ?? ofData ?? ofRuns[0])?.msg ?? "";
}

/** @param {Race} race */
function lossNote(race) {
  const { l2, balance } = race.state;
  const smoothing = race.problem.label_smoothing;
  const notes = [
    ruleNote(race),
    l2 > 0 && t("The training loss includes the L2 penalty; the test loss does not."),
    balance &&
      (hasManyClasses(race.sample)
        ? t("The training loss weights all classes equally; the test loss does not.")
        : t("The training loss weights both classes equally; the test loss does not.")),
    smoothing &&
      t(
        "Label smoothing spreads {share} of each training label over all classes, so certainty raises the training loss.",
        { share: exactShare(smoothing) },
      ),
  ];
  return notes.filter(Boolean).join(" ");
}

/** @param {import("./race.js").Frame} frame */
function scoresOf(frame) {
  /** @param {"loss" | "accuracy" | "f1"} measure @param {(value: number) => string} write */
  function pair(measure, write) {
    const [train, test] = [frame[`train_${measure}`], frame[`test_${measure}`]].map((value) =>
      value === null ? t("undefined") : write(value),
    );
    return `${train} / ${frame.test_loss === null ? "–" : test}`;
  }
  const three = (/** @type {number} */ value) => fixed(value, 3);
  return {
    loss: pair("loss", three),
    accuracy: pair("accuracy", (share) => exactShare(share, 1)),
    f1: pair("f1", three),
  };
}

/** @param {import("./player.js").Player} player */
export function startOutcome(player) {
  player.onChange(() => {
    const { race, step } = player;
    const isTold = race && !player.refusal;
    setText(byId("story"), isTold ? `${story(race, step)} ${ruleStory(race, step)}`.trim() : "");
    setText(byId("warnings"), isTold ? warning(race, step) : "");
    setText(byId("loss-note"), isTold ? lossNote(race) : "");
    for (const loss of LOSSES) {
      const frame = isTold && race.track(loss)?.at(step);
      byId(`scores-${loss}`).hidden = !frame;
      if (frame) fillSlots(scoresOf(frame), byId(`scores-${loss}`));
    }
  });
}
