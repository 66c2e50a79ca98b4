// The race in plain words and bars, for someone who knows none of the terms.

import { hasManyClasses } from "../../figures/parts/race/layer.js";
import { leaderOf } from "../../figures/parts/race/leader.js";
import { exactShare } from "../../figures/parts/race/rounding.js";
import { RUN_KEYS } from "../../figures/parts/race/state.js";
import { all, byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { LOSS_NAMES, LOSSES, lossLine } from "../../shared/ui/losses.js";
import { PRESETS, VIEW_KEYS } from "./state.js";

// Below this part of a guess's score, a line does split the colours, and so looks right although
// nearly every answer is wrong.
const BACKWARDS_SHARE = 0.2;

/** @param {import("../../figures/parts/race/race.js").Race} race @param {number} step */
export function headline(race, step) {
  if (race.tracks.length === 1) return "";
  if (step === 0) return t("Which learns faster?");
  const { losses, by } = leaderOf(race.runsTo(step), race.guess);
  const isOver = step >= race.lastStep;
  if (by === "unlearnt")
    return isOver
      ? t("No winner: none clearly beats a guess.")
      : t("None clearly beats a guess yet.");
  if (by === "level") return isOver ? t("No clear winner.") : t("Level so far.");
  const names = losses.map((loss) => LOSS_NAMES[loss]);
  const name = new Intl.ListFormat(document.documentElement.lang).format(names);
  if (names.length > 1) {
    if (!isOver) return t("{name} share the lead.", { name });
    return by === "speed"
      ? t("{name} win on speed.", { name })
      : t("{name} share the win.", { name });
  }
  if (by === "speed")
    return isOver ? t("{name} wins on speed.", { name }) : t("{name} leads on speed.", { name });
  return isOver ? t("{name} wins.", { name }) : t("{name} is ahead.", { name });
}

/** @param {import("../../figures/parts/race/player.js").Player} player */
function whatToWatch({ race, losses }) {
  const isRace = losses.length > 1;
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
  for (const loss of LOSSES)
    for (const line of all(`.lane.${loss}`)) line.dataset.dash = lossLine(loss).dash ?? "solid";
  let note = "";
  const guide = () => setText(byId("what-to-watch"), note || whatToWatch(player));
  player.store.watch(RUN_KEYS, () => {
    note = PRESETS.find(({ state }) => player.store.matches(state, VIEW_KEYS))?.note ?? "";
    guide();
  });
  player.onChange(guide);
  player.onChange(() => {
    const { step } = player;
    const race = player.refusal ? null : player.race;
    setText(byId("headline"), race ? headline(race, step) : "");
    const name = race && LOSS_NAMES[race.shown(player.store.state.focus).loss];
    setText(byId("shading-note"), name ? t("Shading: what {name} answers", { name }) : "");
    byId("key-test").hidden = !race || race.sample.rows === race.sample.train_rows;
    for (const loss of LOSSES) {
      const lane = byId(`lane-${loss}`);
      const share = race?.track(loss)?.at(step).train_accuracy;
      lane.hidden = byId(`key-${loss}`).hidden = share === undefined;
      if (!race || share === undefined) continue;
      lane.classList.toggle("backwards", share < BACKWARDS_SHARE / race.sample.classes.length);
      lane.style.setProperty("--share", share);
      setText(lane.lastElementChild, exactShare(share));
    }
  });
}
