import * as digits from "../../figures/correct-digits.js";
import * as forms from "../../figures/safe-forms.js";
import { bindControls } from "../../shared/ui/controls.js";
import { layOut } from "../../shared/ui/figure.js";
import { startPage } from "../../shared/ui/page.js";
import { startDerivation } from "./derivation.js";
import { startDiagnosis } from "./diagnosis.js";
import { fromVersion1, PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS, ["view", "measure"], { 1: fromVersion1 });
bindControls(store);
startDiagnosis(store);
layOut(store, { "safe-forms": forms, "correct-digits": digits });
startDerivation(store);
