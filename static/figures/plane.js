// The points, and each racer's boundary as it learns.

import { plane } from "./parts/race/plane.js";
import { raceOf } from "./parts/race/stage.js";

export { controls } from "./parts/race/controls.js";
export { table } from "./parts/race/state.js";
export const page = { path: "", state: {} };
export const parts = ["play", "plane"];
export const draw = raceOf(plane);
