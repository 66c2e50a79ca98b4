import { bindControls } from "../../shared/ui/controls.js";
import { startPage } from "../../shared/ui/page.js";
import { startClasses } from "./classes.js";
import { startCode } from "./code.js";
import { startCurves } from "./curves.js";
import { startDataPanel } from "./data-panel.js";
import { startHandover } from "./handover.js";
import { startLayout } from "./layout.js";
import { startLogits } from "./logits.js";
import { startNeuron } from "./neuron.js";
import { startOutcome } from "./outcome.js";
import { startPlane } from "./plane.js";
import { Player } from "./player.js";
import { Points, startPointEditor } from "./points.js";
import { startScoreboard } from "./scoreboard.js";
import { fromVersion1, PRESETS, TABLE, VIEW_KEYS } from "./state.js";
import { startStep } from "./step/panel.js";
import { Pulls } from "./step/pulls.js";
import { startSurface } from "./surface.js";
import { startToolbar } from "./toolbar.js";

const store = startPage(TABLE, PRESETS, VIEW_KEYS, { 1: fromVersion1 });
const player = new Player(store);
const points = new Points(player);
const pulls = new Pulls(points);

startLayout(store);
const refreshControls = bindControls(store, {
  ...startToolbar(player),
  ...startClasses(player),
  ...startDataPanel(player),
  ...startNeuron(player, points),
  ...startSurface(player),
  ...startCode(player),
  ...startPointEditor(points),
  ...startStep(player, pulls),
});
startPlane(player, points, pulls);
startLogits(player);
startCurves(player);
startOutcome(player);
startScoreboard(player);
startHandover(player);
player.onChange(refreshControls);
