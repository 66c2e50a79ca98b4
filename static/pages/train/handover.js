// Taking the experiment to the Data page.

import { DATA_TABLE, dataStateOf, isUpload } from "../../shared/state/dataset.js";
import { byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { goTo } from "../../shared/ui/leaving.js";
import { addressOf } from "../../shared/ui/sharing.js";

/** @param {import("../../figures/parts/race/player.js").Player} player */
export function startHandover(player) {
  const { store } = player;
  const track = () => player.onScreen.shown(store.state.focus);

  byId("to-judge").addEventListener("click", async () => {
    // An embedded page stays open, and should still show the judged model on the way back.
    player.pause();
    if (!(await player.current())) return;
    const { weights, bias } = player.focused;
    const model = { ...track().model, weights, bias };
    const judged = { ...dataStateOf(player.onScreen.state), view: "judge", model, ownSplit: true };
    goTo(addressOf("data", judged));
  });
  player.onChange(() => {
    byId("to-judge").disabled = !player.race || player.refusal;
  });
  store.watch(Object.keys(DATA_TABLE), (state) => {
    const link = byId("to-data");
    link.href = addressOf("data", isUpload(state) ? dataStateOf(state) : {});
    setText(link, isUpload(state) ? t("Choose its columns") : t("Use your own file"));
  });
}
