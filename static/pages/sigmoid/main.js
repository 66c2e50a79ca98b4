import { bindControls } from "../../shared/ui/controls.js";
import { startPage } from "../../shared/ui/page.js";
import { startCurve } from "./curve.js";
import { startNeuron } from "./neuron.js";
import { startRelative } from "./relative.js";
import { PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS);
const refreshControls = bindControls(
  store,
  startCurve(store, () => refreshControls()),
);
startNeuron(store);
startRelative(store);
