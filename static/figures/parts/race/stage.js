// What the figures on one store share, and how a figure is put together from pictures of it.
//
// A picture is a function from the Stage to an element, which it redraws on `player.onChange`.
// curves.js has the shortest. List it in a figure's `raceOf(...)`, or in pages/train/pictures.js.

import { html, setText } from "../../../shared/ui/dom.js";
import { t } from "../../../shared/ui/i18n.js";
import { Player } from "./player.js";
import { Points } from "./points.js";
import { Pulls } from "./step/pulls.js";

/** @import { Store } from "../../../shared/state/store.js" */
/** @typedef {{player: Player, points: Points, pulls: Pulls}} Stage */
/** @typedef {(stage: Stage) => HTMLElement} Picture */

/** @type {WeakMap<Store, Stage>} */
const stages = new WeakMap();

/** @param {Store} store @returns {Stage} */
export function stageOf(store) {
  let stage = stages.get(store);
  if (!stage) {
    const player = new Player(store);
    const points = new Points(player);
    stage = { player, points, pulls: new Pulls(points) };
    stages.set(store, stage);
  }
  return stage;
}

/** @param {Player} player @param {Record<"play" | "advance" | "rewind", Element>} buttons */
export function bindPlayback(player, { play, advance, rewind }) {
  play.addEventListener("click", () => (player.isPlaying ? player.pause() : player.play()));
  for (const button of [advance, rewind]) button.addEventListener("click", () => player.pause());
  advance.addEventListener("click", () => player.advance());
  rewind.addEventListener("click", () => player.rewind());
  player.onChange(() => {
    play.classList.toggle("playing", player.isPlaying);
    setText(play.lastElementChild ?? play, player.isPlaying ? t("Pause") : t("Play"));
  });
}

/**
 * A figure's `draw`: Play, and the pictures beneath it. Charts stand side by side if there is room.
 * @param {...Picture} pictures @returns {(element: HTMLElement, store: Store) => void}
 */
export const raceOf =
  (...pictures) =>
  (element, store) => {
    const stage = stageOf(store);
    stage.player.showIn(element);
    const buttons = {
      play: html("button", { type: "button", class: "primary" }, t("Play")),
      advance: html("button", { type: "button" }, t("Step")),
      rewind: html("button", { type: "button" }, t("Rewind")),
    };
    bindPlayback(stage.player, buttons);
    element.append(
      html("div", { class: "row playback", "data-control": "play" }, ...Object.values(buttons)),
      html("div", { class: "race-pictures" }, ...pictures.map((picture) => picture(stage))),
    );
  };
