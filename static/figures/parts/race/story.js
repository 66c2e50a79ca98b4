// One sentence on what is happening in a race.

import { hasTwoCoordinates } from "../../../shared/state/dataset.js";
import { html, setText } from "../../../shared/ui/dom.js";
import { t } from "../../../shared/ui/i18n.js";
import { COMPARED_LOSSES, LOSS_NAMES } from "../../../shared/ui/losses.js";
import { plain, precise, whole } from "../../../shared/ui/numbers.js";
import { hasManyClasses } from "./layer.js";
import { exactShare } from "./rounding.js";
import { challengerStory, ruleStory } from "./rule.js";
import { POOR_FIT, situationOf } from "./situation.js";
import { optimizerOf } from "./state.js";

/** @import { Race } from "./race.js" */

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
  const { accuracy = 0, curved_accuracy } = sample.best_fit ?? {};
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
function situationStory(race, step) {
  const { tracks, state } = race;
  for (const track of tracks) {
    const ending = track.endingBy(step);
    if (ending && ending.status !== "finished")
      return `${LOSS_NAMES[track.loss]}: ${ending.message}`;
  }
  const situation = situationOf({
    runs: race.runsTo(step),
    guess: race.guess,
    rateSince: race.rateSince(step),
    hasEveryStep: race.stride === 1,
    compared: COMPARED_LOSSES,
    isAdaptive: optimizerOf(state).isAdaptive,
    bestFit: race.sample.best_fit,
  });
  const [entropy, mse] = COMPARED_LOSSES.map((loss) => race.shown(loss).at(step));
  const isMany = hasManyClasses(race.sample);
  switch (situation.kind) {
    case "overshooting":
      return t(
        "A learning rate of {rate} is too high here: a step that long can jump across the valley and raise the loss. Try a lower one.",
        { rate: plain(race.rateAt(step) ?? null) },
      );
    case "shorter_steps":
      return t(
        "MSE does better because a learning rate of {rate} is too high for cross-entropy, which jumps across the valley. MSE's smaller gradient makes shorter steps.",
        { rate: plain(race.rateAt(step) ?? null) },
      );
    case "better_fit": {
      const accuracy = race.sample.best_fit?.accuracy ?? 0;
      const why = t(
        "MSE does better because it gives up on points far on the wrong side. They pull hardest on cross-entropy, so even its best fit gets only {share} right.",
        { share: exactShare(accuracy) },
      );
      return accuracy <= POOR_FIT ? `${why} ${inseparable(race)}` : why;
    }
    case "better_path":
      return t(
        "MSE does better because it heeds the points near the boundary most, and with this start and these settings that is the better way. Cross-entropy heeds its worst mistakes most.",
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

/** @param {Race} race @param {number} step */
export const storyOf = (race, step) =>
  [situationStory, ruleStory, challengerStory]
    .map((tell) => tell(race, step))
    .filter(Boolean)
    .join(" ");

/** @type {import("./stage.js").Picture} */
export function story({ player }) {
  const sentence = html("p", { class: "story" });
  player.onChange(() => {
    const { race, step, refusal } = player;
    setText(sentence, refusal?.message ?? (race ? storyOf(race, step) : ""));
  });
  return sentence;
}
