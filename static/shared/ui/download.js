// The panel that offers to download the pulsar data.

import { onlyRefusal, request } from "../net/api.js";
import { byId } from "./dom.js";
import { t } from "./i18n.js";
import { whole } from "./numbers.js";

const POLL_MILLISECONDS = 200;

/** @param {() => void} onArrival */
export function offerDownload(onArrival) {
  const [button, bar, status] = ["button", "progress", "status"].map((id) =>
    byId(`download-${id}`),
  );
  async function showProgress() {
    let most = 0;
    while (button.disabled) {
      const { received, total } = await request("GET", "datasets/pulsar/download");
      // With several workers, the one that answers may not be the one that downloads.
      if (received > most && button.disabled) {
        most = received;
        if (total) bar.value = received / total;
        status.textContent = t("{size} kB so far", { size: whole(Math.round(received / 1000)) });
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }
  button.addEventListener("click", async () => {
    [button.disabled, bar.hidden, status.textContent] = [true, false, ""];
    bar.removeAttribute("value");
    showProgress();
    const refusal = await request("POST", "datasets/pulsar/download").then(() => null, onlyRefusal);
    [button.disabled, bar.hidden, status.textContent] = [false, true, refusal?.message ?? ""];
    if (!refusal) onArrival();
  });
}
