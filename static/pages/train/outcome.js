// The scores, and one sentence on what is happening.

import { hasManyClasses } from "../../figures/parts/race/layer.js";
import { exactShare } from "../../figures/parts/race/rounding.js";
import { ruleNote, ruleStory, showsMargin } from "../../figures/parts/race/rule.js";
import { storyOf } from "../../figures/parts/race/story.js";
import { byId, fillSlots, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, LOSSES } from "../../shared/ui/losses.js";
import { fixed, precise } from "../../shared/ui/numbers.js";

/** @typedef {import("../../figures/parts/race/race.js").Race} Race */

const DATA_WARNINGS = ["single_class", "lone_class", "constant_column", "duplicate_column"];
// With so few rows, one class or equal columns are no mistake.
const TOY_ROWS = 2;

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

/** @param {Race} race @param {import("../../figures/parts/race/race.js").Frame} frame */
function zeroNote(race, { weights }) {
  if (!race.problem.l1) return "";
  const all = weights.flat();
  const count = all.filter((weight) => weight === 0).length;
  return t("Weights that are exactly 0: {count} of {all}.", { count, all: all.length });
}

/** @param {Race} race @param {string} focus @param {number} step */
function lossNote(race, focus, step) {
  const { balance } = race.state;
  const smoothing = race.tracks
    .map(({ loss }) => race.request(loss, 0).label_smoothing)
    .find(Boolean);
  const notes = [
    race.penalties.length > 0 &&
      t("The training loss includes the {penalty} penalty; the test loss does not.", {
        penalty: race.penalties.join(" + "),
      }),
    zeroNote(race, race.shown(focus).at(step)),
    showsMargin(race, focus) && t("The thin lines, z = ±1, are the hinge's margin."),
    balance &&
      (hasManyClasses(race.sample)
        ? t("The training loss weights all classes equally; the test loss does not.")
        : t("The training loss weights both classes equally; the test loss does not.")),
    smoothing &&
      t(
        "Label smoothing spreads {share} of each training label over all classes, so certainty raises the training loss.",
        { share: exactShare(smoothing) },
      ),
    ruleNote(race),
  ];
  return notes.filter(Boolean).join(" ");
}

/** @param {import("../../figures/parts/race/race.js").Frame} frame */
function scoresOf(frame) {
  /** @param {"loss" | "accuracy" | "f1"} measure @param {(value: number) => string} write */
  function pair(measure, write) {
    const [train, test] = [frame[`train_${measure}`], frame[`test_${measure}`]].map((value) =>
      value === null || Number.isNaN(value) ? t("undefined") : write(value),
    );
    return `${train} / ${frame.test_accuracy === null ? "–" : test}`;
  }
  const three = (/** @type {number} */ value) => fixed(value, 3);
  return {
    loss: pair("loss", (value) => (value < 0 || value >= 100 ? precise(value, 3) : three(value))),
    accuracy: pair("accuracy", (share) => exactShare(share, 1)),
    f1: pair("f1", three),
  };
}

/** @param {import("../../figures/parts/race/player.js").Player} player */
export function startOutcome(player) {
  player.onChange(() => {
    const { race, step } = player;
    const isTold = race && !player.refusal;
    setText(byId("story"), isTold ? storyOf(race, step) : "");
    setText(byId("warnings"), isTold ? warning(race, step) : "");
    setText(byId("loss-note"), isTold ? lossNote(race, player.store.state.focus, step) : "");
    for (const loss of LOSSES) {
      const frame = isTold && race.track(loss)?.at(step);
      byId(`scores-${loss}`).hidden = !frame;
      if (frame) fillSlots(scoresOf(frame), byId(`scores-${loss}`));
    }
  });
}
