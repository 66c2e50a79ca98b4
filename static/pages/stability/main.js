import { bindControls } from "../../shared/ui/controls.js";
import { startPage } from "../../shared/ui/page.js";
import { startDerivation } from "./derivation.js";
import { startDiagnosis } from "./diagnosis.js";
import { startDigits } from "./digits.js";
import { startForms } from "./forms.js";
import { fromVersion1, PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS, ["view", "measure"], { 1: fromVersion1 });
bindControls(store);
startDiagnosis(store);
startForms(store);
startDigits(store);
startDerivation(store);
