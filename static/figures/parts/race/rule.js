// What to say of a racer that learns only from its mistakes, as Rosenblatt's rule does.

import { t } from "../../../shared/ui/i18n.js";
import { LOSS_NAMES, MISTAKE_DRIVEN } from "../../../shared/ui/losses.js";
import { whole } from "../../../shared/ui/numbers.js";
import { ruleSituationOf } from "./situation.js";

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
