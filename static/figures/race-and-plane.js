// The race, with the plane beside its curves.

import { lossCurves } from "./parts/race/curves.js";
import { plane } from "./parts/race/plane.js";
import { raceOf } from "./parts/race/stage.js";
import { story } from "./parts/race/story.js";

export { controls } from "./parts/race/controls.js";
export { table } from "./parts/race/state.js";
export const page = { path: "", state: {} };
export const parts = ["play", "plane", "loss-curves"];
export const draw = raceOf(story, plane, lossCurves);
