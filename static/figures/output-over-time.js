// One neuron's output as each racer trains it.

import { outputOverTime } from "./parts/race/output.js";
import { raceOf } from "./parts/race/stage.js";

export { controls } from "./parts/race/controls.js";
export { table } from "./parts/race/state.js";
export const page = { path: "", state: {} };
export const parts = ["play", "output-over-time"];
export const draw = raceOf(outputOverTime);
