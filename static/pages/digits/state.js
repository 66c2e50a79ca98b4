// The Digits page's state.

import * as active from "../../figures/active-learning.js";
import * as race from "../../figures/digit-race.js";
import * as reader from "../../figures/digit-reader.js";
import { oneOf } from "../../shared/state/schema.js";

/** @satisfies {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["draw", oneOf("draw", "race", "active")],
  ...reader.table,
  ...race.table,
  ...active.table,
};

/** The pad has its own examples. @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [];
