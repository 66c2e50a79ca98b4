import * as beliefs from "../../figures/beliefs.js";
import * as chain from "../../figures/chain-rule.js";
import * as convexity from "../../figures/convexity.js";
import * as logLoss from "../../figures/log-loss.js";
import * as calibration from "../../figures/loss-calibration.js";
import * as curves from "../../figures/loss-curves.js";
import * as gradients from "../../figures/loss-gradients.js";
import * as shares from "../../figures/loss-shares.js";
import * as surfaces from "../../figures/loss-surfaces.js";
import * as examples from "../../figures/loss-table.js";
import { partOf } from "../../figures/parts/by-loss.js";
import { hasCompared, lossesIn, showChosen } from "../../figures/parts/chosen-losses.js";
import { exampleStory, hingeStory } from "../../figures/parts/loss-stories.js";
import { askExample } from "../../figures/parts/one-example.js";
import * as sCurve from "../../figures/s-curve.js";
import * as softmax from "../../figures/softmax-loss.js";
import * as stepsMap from "../../figures/steps-map.js";
import { View } from "../../shared/net/view.js";
import { bindControls } from "../../shared/ui/controls.js";
import { byId, fillSlots } from "../../shared/ui/dom.js";
import { layOut } from "../../shared/ui/figure.js";
import { plain, precise } from "../../shared/ui/numbers.js";
import { startPage } from "../../shared/ui/page.js";
import { startClassTable } from "./class-table.js";
import { startOwnLosses } from "./own-losses.js";
import { PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS, ["camera", "look", "height", "time"]);
new View(store, {
  tabs: ["one"],
  keys: Object.keys(curves.table),
  ask: askExample,
  show({ logit, parts }, { label }) {
    const values = lossesIn(parts).map((loss) => [
      `${loss}.value`,
      precise(partOf(parts, loss).values[0], 6),
    ]);
    fillSlots({
      z: plain(logit, 12),
      output: precise(parts.probabilities[0], 6),
      oneStory: hasCompared(parts) ? exampleStory(parts, label) : hingeStory(parts),
      ...Object.fromEntries(values),
    });
  },
});
startClassTable(store);
startOwnLosses(store);
showChosen(store, byId("loss-steps"));
bindControls(store);
// The logit has a different slider on two tabs, and layOut knows only one for each key.
byId("start-logit").append(
  surfaces.controls.logit(store, "logit"),
  surfaces.controls.label(store, "label"),
);
layOut(
  store,
  {
    "s-curve": sCurve,
    "loss-curves": curves,
    "loss-gradients": gradients,
    "chain-rule": chain,
    "loss-table": examples,
    "loss-shares": shares,
    "loss-surfaces": surfaces,
    convexity,
    "steps-map": stepsMap,
    "log-loss": logLoss,
    "softmax-loss": softmax,
    beliefs,
    "loss-calibration": calibration,
  },
  { logit: curves.controls.logit },
);
