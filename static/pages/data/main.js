import { bindControls } from "../../shared/ui/controls.js";
import { startPage } from "../../shared/ui/page.js";
import { startClasses } from "./classes.js";
import { startColumns } from "./columns.js";
import { startCurves } from "./curves.js";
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
  ...startScores(study),
  ...startDetails(study),
});
startScoreClasses(study);
startCurves(study);
startSpread(study);
startShift(study);
startOdds(study);
acceptDrops(store, { upload, openModel: startOrigin(study), predict: startExports(study) });
study.onChange(refreshControls);
