import * as game from "../../figures/letter-game.js";
import * as layer from "../../figures/letter-layer.js";
import * as surprise from "../../figures/letter-surprise.js";
import { bindControls } from "../../shared/ui/controls.js";
import { all } from "../../shared/ui/dom.js";
import { layOut } from "../../shared/ui/figure.js";
import { startPage } from "../../shared/ui/page.js";
import { PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS, ["secret", "bets", "chips"]);
bindControls(store);
layOut(store, { "letter-game": game, "letter-layer": layer, "letter-surprise": surprise });

// Here a letter is a bet even before the game has the focus.
addEventListener("keydown", (event) => {
  const isFree = event.target instanceof Element && event.target.matches("body, [type=radio]");
  const isLetter = event.code.startsWith("Key") && !event.ctrlKey && !event.metaKey;
  if (isFree && isLetter && store.state.view === "game")
    all(".keyboard")[0].dispatchEvent(new KeyboardEvent("keydown", event));
});
