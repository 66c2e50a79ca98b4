import * as active from "../../figures/active-learning.js";
import * as race from "../../figures/digit-race.js";
import * as reader from "../../figures/digit-reader.js";
import { bindControls } from "../../shared/ui/controls.js";
import { layOut } from "../../shared/ui/figure.js";
import { startPage } from "../../shared/ui/page.js";
import { PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS);
bindControls(store);
layOut(store, { "digit-reader": reader, "digit-race": race, "active-learning": active });
