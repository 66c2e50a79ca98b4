// The race in plain words and bars, for someone who knows none of the terms.

import { lossesOf } from "../../figures/parts/race/experiment.js";
import { hasManyClasses } from "../../figures/parts/race/layer.js";
import { exactShare } from "../../figures/parts/race/rounding.js";
import { byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, LOSSES, lossLine } from "../../shared/ui/losses.js";
import { leaderOf } from "./leader.js";

// Below this part of a guess's score, a line does split the colours, and so looks right although
// nearly every answer is wrong.
const BACKWARDS_SHARE = 0.2;

/** @param {import("../../figures/parts/race/race.js").Race} race @param {number} step */
function headline({ tracks, lastStep }, step) {
  if (tracks.length === 1) return "";
  if (step === 0) return t("Which learns faster?");
  const leader = leaderOf(
    tracks.map((track) => ({
      loss: track.loss,
      frames: track.upTo(step),
      hasDiverged: track.endingBy(step)?.status === "diverged",
    })),
  );
  const isOver = step >= lastStep;
  if (!leader) return isOver ? t("No clear winner.") : t("Level so far.");
  const names = leader.losses.map((loss) => LOSS_NAMES[loss]);
  const name = new Intl.ListFormat(document.documentElement.lang).format(names);
  if (names.length > 1) {
    if (leader.by === "speed") return t("{name} win on speed.", { name });
    return isOver ? t("{name} share the win.", { name }) : t("{name} share the lead.", { name });
  }
  if (leader.by === "speed") return t("{name} wins on speed.", { name });
  return isOver ? t("{name} wins.", { name }) : t("{name} is ahead.", { name });
}

/** @param {import("../../figures/parts/race/player.js").Player} player */
function whatToWatch({ race, store }) {
  const isRace = lossesOf(store.state).length > 1;
  if (race && hasManyClasses(race.sample))
    return isRace
      ? t(
          "Each class has a neuron, and the largest logit wins. Watch which loss first sorts the classes.",
        )
      : t("Each class has a neuron, and the largest logit wins.");
  return isRace
    ? t(
        "Each line learns by its own way of scoring mistakes. Watch which first gets blue and orange right.",
      )
    : t("Watch its line move to sort blue from orange.");
}

/** @param {import("../../figures/parts/race/player.js").Player} player */
export function startScoreboard(player) {
  for (const loss of LOSSES) byId(`lane-${loss}`).dataset.dash = lossLine(loss).dash ?? "solid";
  const guide = () => setText(byId("what-to-watch"), whatToWatch(player));
  player.store.watch(["losses", "optimizer"], guide);
  player.onChange(guide);
  player.onChange(() => {
    const { step } = player;
    const race = player.refusal ? null : player.race;
    setText(byId("headline"), race ? headline(race, step) : "");
    const name = race && LOSS_NAMES[race.shown(player.store.state.focus).loss];
    setText(byId("shading-note"), name ? t("Shading: what {name} answers", { name }) : "");
    document.body.classList.toggle("crowded", (race?.tracks.length ?? 0) > 2);
    for (const loss of LOSSES) {
      const lane = byId(`lane-${loss}`);
      const share = race?.track(loss)?.at(step).train_accuracy;
      lane.hidden = share === undefined;
      if (!race || share === undefined) continue;
      lane.classList.toggle("backwards", share < BACKWARDS_SHARE / race.sample.classes.length);
      lane.style.setProperty("--share", share);
      setText(lane.lastElementChild, exactShare(share));
    }
  });
}
