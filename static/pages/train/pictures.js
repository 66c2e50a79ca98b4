// The race's pictures, as the page places them.

import { gradientCurves, lossCurves } from "../../figures/parts/race/curves.js";
import { plane } from "../../figures/parts/race/plane.js";
import { isDrawable } from "../../shared/state/dataset.js";
import { all, byId } from "../../shared/ui/dom.js";
import { logits } from "./logits.js";

/** @import { Picture, Stage } from "../../figures/parts/race/stage.js" */

/** @type {Picture} */
function pagePlane(stage) {
  const { player } = stage;
  const { classList } = document.body;
  const box = plane(stage, {
    namesRacers: false,
    // The ring marks the point whose working is written out, and the first screen has none.
    isRinged: () => player.store.state.detail === "step" || !classList.contains("folded"),
  });
  byId("unfold").addEventListener("click", () => player.announce());
  player.onChange(() => {
    box.hidden = !byId("download").hidden;
    if (!player.race) return;
    byId("point-editor").hidden = all('[data-control="tool"]')[0].hidden = !isDrawable(
      player.race.state,
    );
  });
  return box;
}

/** By the names of their places in the template. @param {Stage} stage @param {HTMLElement} surface */
export function picturesOf(stage, surface) {
  const boxes = [
    pagePlane(stage),
    logits(stage),
    lossCurves(stage, false),
    gradientCurves(stage),
    surface,
  ];
  return Object.fromEntries(
    boxes.map((box) => {
      // The page has one of each, and its stylesheet sizes them.
      box.id = String(box.dataset.control);
      box.removeAttribute("style");
      return [box.id, () => box];
    }),
  );
}
