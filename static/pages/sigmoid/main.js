import * as neuron from "../../figures/neuron.js";
import { askPoint } from "../../figures/parts/logit-axis.js";
import * as sigmoid from "../../figures/sigmoid.js";
import * as slope from "../../figures/sigmoid-slope.js";
import * as softmax from "../../figures/softmax.js";
import { View } from "../../shared/net/view.js";
import { bindControls } from "../../shared/ui/controls.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { layOut } from "../../shared/ui/figure.js";
import { startPage } from "../../shared/ui/page.js";
import { startLogitTable } from "./logit-table.js";
import { oddsControls } from "./odds.js";
import { PRESETS, TABLE } from "./state.js";
import { curveSlots, neuronSlots } from "./working.js";

const store = startPage(TABLE, PRESETS);
const point = new View(store, {
  tabs: ["curve"],
  keys: ["logit"],
  ask: askPoint,
  show: (reply) => fillSlots(curveSlots(reply)),
});
new View(store, {
  tabs: ["neuron"],
  keys: Object.keys(neuron.table),
  ask: neuron.askNeuron,
  show: (reply, state) => fillSlots(neuronSlots(state, reply)),
});
startLogitTable(store);
bindControls(store);
layOut(store, { sigmoid, "sigmoid-slope": slope, neuron, softmax }, oddsControls(store, point));
