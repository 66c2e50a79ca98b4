// What to say of the racers beyond cross-entropy and MSE: Rosenblatt's rule, the hinge, a typed loss.

import { t } from "../../../shared/ui/i18n.js";
import { LOSS_NAMES, MISTAKE_DRIVEN, TYPED } from "../../../shared/ui/losses.js";
import { whole } from "../../../shared/ui/numbers.js";
import { hasManyClasses } from "./layer.js";
import { ruleSituationOf } from "./situation.js";
import { optimizerOf } from "./state.js";

export const HINGE = "hinge";

/** @param {import("./race.js").Race} race @param {string} focus */
export const showsMargin = (race, focus) =>
  race.shown(focus).loss === HINGE && !hasManyClasses(race.sample);

/** Nothing is known of their shapes, so this rests on the step's own numbers.
 * @param {import("./race.js").Race} race @param {number} step @returns {string} */
export function challengerStory(race, step) {
  const track = race.track(TYPED) ?? race.track(HINGE);
  if (!track) return "";
  const { train_loss: loss, gradient_norm: gradient, condition } = track.at(step);
  const name = LOSS_NAMES[track.loss];
  if (!Number.isFinite(loss))
    return t("{name} has no finite value at these weights, so its curve has a gap.", { name });
  if (gradient === 0)
    return t("{name} has a gradient of 0 here, so it gives the weights no push.", { name });
  if (condition !== "stalled" || optimizerOf(race.state).isAdaptive) return "";
  return t(
    "{name} is confidently wrong, and gets under a tenth of the gradient that cross-entropy would.",
    { name },
  );
}

/** @param {import("./race.js").Race} race */
const ruleOf = ({ tracks }) => tracks.find(({ loss }) => MISTAKE_DRIVEN.includes(loss));

/** @param {import("./race.js").Race} race @param {number} step @returns {string} */
export function ruleStory(race, step) {
  const track = ruleOf(race);
  const situation = track && ruleSituationOf(track.upTo(step), race.sample.best_fit);
  if (!situation) return "";
  const name = LOSS_NAMES[track.loss];
  if (situation.kind === "restless")
    return t("{name} never settles here: some point is always wrong.", { name });
  return t("{name} had stopped by step {step}: no point is wrong, so nothing pulls.", {
    name,
    step: whole(situation.since),
  });
}

/** @param {import("./race.js").Race} race @returns {string} */
export function ruleNote(race) {
  const track = ruleOf(race);
  if (!track) return "";
  const name = LOSS_NAMES[track.loss];
  const note = t("{name}: any tiny weights have a tiny loss, so judge it by accuracy.", { name });
  if (!race.problem.label_smoothing) return note;
  return `${note} ${t("It knows only right and wrong, so its labels are not smoothed.")}`;
}
