// The race's pictures, as the page places them.

import { gradientCurves, lossCurves } from "../../figures/parts/race/curves.js";
import { outputOverTime } from "../../figures/parts/race/output.js";
import { plane } from "../../figures/parts/race/plane.js";
import { isDrawable } from "../../shared/state/dataset.js";
import { all, byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { logits } from "./logits.js";

/** @import { Picture, Stage } from "../../figures/parts/race/stage.js" */

/** @type {Picture} */
function pagePlane(stage) {
  const { player, points } = stage;
  const { classList } = document.body;
  const box = plane(stage, {
    namesRacers: false,
    // The ring marks the point whose working or output is shown, and a first screen in two inputs has none.
    isRinged: () =>
      points.areOnCurve || player.store.state.detail === "step" || !classList.contains("folded"),
  });
  byId("unfold").addEventListener("click", () => player.announce());
  player.onChange(() => {
    box.hidden = !byId("download").hidden;
    if (!player.race) return;
    setText(byId("plane-title"), points.areOnCurve ? t("S-curve") : t("Decision plane"));
    byId("shading-note").hidden = points.areOnCurve || !classList.contains("folded");
    byId("point-editor").hidden = all('[data-control="tool"]')[0].hidden = !isDrawable(
      player.race.state,
    );
  });
  return box;
}

/** @type {Picture} */
function pageOutput(stage) {
  const box = outputOverTime(stage, { namesRacers: false });
  box.hidden = true;
  stage.player.onChange(() => {
    box.hidden = !stage.points.areOnCurve || !byId("download").hidden;
  });
  return box;
}

/** By the names of their places in the template. @param {Stage} stage @param {HTMLElement} surface */
export function picturesOf(stage, surface) {
  const boxes = [
    pagePlane(stage),
    pageOutput(stage),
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
