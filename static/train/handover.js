// Taking the experiment elsewhere: to the Data page, or to a shell.

import { curlCommand } from "../shared/net/api.js";
import { DATA_TABLE, dataStateOf, isUpload } from "../shared/state/dataset.js";
import { byId, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { addressOf, copy } from "../shared/ui/sharing.js";

/** @param {import("./player.js").Player} player */
export function startHandover(player) {
  const { store } = player;
  const track = () => player.race.shown(store.state.focus);

  byId("to-judge").addEventListener("click", async () => {
    if (!(await player.view.current())) return;
    const { weights, bias } = player.focused;
    const model = { ...track().model, weights, bias };
    const judged = { ...dataStateOf(player.race.state), view: "judge", model, ownSplit: true };
    location.assign(addressOf("data", judged));
  });
  byId("copy-curl").addEventListener("click", async () => {
    if (!(await player.view.current())) return;
    const { race, step } = player;
    const body = { ...race.training, learning_rate: race.rateAt(step), loss: track().loss };
    const command = curlCommand("train", body);
    copy(command, t("Command copied. It trains the neuron shown, at the rate that is showing."));
  });
  player.onChange(() => {
    for (const id of ["to-judge", "copy-curl"]) byId(id).disabled = !player.race || player.refusal;
  });
  store.watch(Object.keys(DATA_TABLE), (state) => {
    const link = byId("to-data");
    link.href = addressOf("data", isUpload(state) ? dataStateOf(state) : {});
    setText(link, isUpload(state) ? t("Choose its columns") : t("Use your own file"));
  });
}
