// The Text page's state, and its named examples.

import * as game from "../../figures/letter-game.js";
import * as layer from "../../figures/letter-layer.js";
import * as surprise from "../../figures/letter-surprise.js";
import { oneOf } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

/** @satisfies {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["game", oneOf("game", "layer", "surprise")],
  ...game.table,
  ...layer.table,
  ...surprise.table,
};

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "game", name: t("A new game"), state: {} },
  {
    id: "overfit",
    name: t("Too little to read"),
    state: { view: "layer", letters: 200, step: 360 },
  },
  {
    id: "cold",
    name: t("Writing at a low temperature"),
    state: { view: "layer", letters: 0, step: 360, temperature: 0.4 },
  },
  {
    id: "abracadabra",
    name: "abracadabra",
    state: { view: "surprise", train: "abracadabra", text: "abracadabra", smoothing: 0 },
  },
];
