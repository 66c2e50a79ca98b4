import * as calibration from "../../figures/calibration.js";
import * as scores from "../../figures/class-scores.js";
import * as confusion from "../../figures/confusion.js";
import * as precision from "../../figures/precision-recall.js";
import * as roc from "../../figures/roc.js";
import { bindControls } from "../../shared/ui/controls.js";
import { layOut } from "../../shared/ui/figure.js";
import { startPage } from "../../shared/ui/page.js";
import { startClasses } from "./classes.js";
import { startColumns } from "./columns.js";
import { fittingControls, penaltyBinding } from "./controls.js";
import { startDetails } from "./details.js";
import { acceptDrops } from "./dropping.js";
import { startExports } from "./exports.js";
import { startOdds } from "./odds.js";
import { startOrigin } from "./origin.js";
import { startScoreClasses } from "./score-classes.js";
import { startScores } from "./scores.js";
import { startShift } from "./shift.js";
import { startSource } from "./source.js";
import { startSpread } from "./spread.js";
import { MIGRATIONS, PRESETS, TABLE } from "./state.js";
import { Study } from "./study.js";

const store = startPage(TABLE, PRESETS, ["view", "part"], MIGRATIONS);
const study = new Study(store);
const { upload, bindings } = startSource(store);
// It shows or hides whole parts of the page, which must be done before charts are measured.
startClasses(study);
const refreshControls = bindControls(store, {
  ...bindings,
  ...startColumns(study),
  penalty: penaltyBinding(study),
  ...startDetails(study),
});
const figures = {
  "class-scores": scores,
  confusion,
  roc,
  "precision-recall": precision,
  calibration,
};
layOut(store, figures, fittingControls(study));
startScores(study);
startScoreClasses(study);
startSpread(study);
startShift(study);
startOdds(study);
acceptDrops(store, { upload, openModel: startOrigin(study), predict: startExports(study) });
study.onChange(refreshControls);
