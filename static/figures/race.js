// The losses race from one start: their curves, and a sentence on why.

import { lossCurves } from "./parts/race/curves.js";
import { raceOf } from "./parts/race/stage.js";
import { story } from "./parts/race/story.js";

export { controls } from "./parts/race/controls.js";
export { table } from "./parts/race/state.js";
export const page = { path: "", state: {} };
export const parts = ["play", "loss-curves"];
export const draw = raceOf(story, lossCurves);
