import { stageOf } from "../../figures/parts/race/stage.js";
import * as step from "../../figures/step.js";
import { bindControls } from "../../shared/ui/controls.js";
import { all } from "../../shared/ui/dom.js";
import { layOut } from "../../shared/ui/figure.js";
import { startPage } from "../../shared/ui/page.js";
import { startClasses } from "./classes.js";
import { startCode } from "./code.js";
import { startDataPanel } from "./data-panel.js";
import { startHandover } from "./handover.js";
import { startLayout } from "./layout.js";
import { startNeuron } from "./neuron.js";
import { startOutcome } from "./outcome.js";
import { picturesOf } from "./pictures.js";
import { startPointEditor } from "./point-editor.js";
import { startScoreboard } from "./scoreboard.js";
import { fromVersion1, PRESETS, TABLE, VIEW_KEYS } from "./state.js";
import { startSurface } from "./surface.js";
import { startToolbar, toolbarControls } from "./toolbar.js";

const store = startPage(TABLE, PRESETS, VIEW_KEYS, { 1: fromVersion1 });
const stage = stageOf(store);
const { player, points } = stage;
player.showIn(all("main")[0]);

startLayout(store);
startNeuron(player, points);
const surface = startSurface(player);
const refreshControls = bindControls(store, {
  ...startToolbar(player),
  ...startClasses(player),
  ...startDataPanel(player),
  ...surface.bindings,
  ...startCode(player),
  ...startPointEditor(points),
});
layOut(store, { step }, { ...toolbarControls, ...picturesOf(stage, surface.box) });
startOutcome(player);
startScoreboard(player);
startHandover(player);
player.onChange(refreshControls);
