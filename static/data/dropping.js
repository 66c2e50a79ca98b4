// Where a dropped file goes.

import { byId } from "../shared/ui/dom.js";

/**
 * On the last tab a table is only ever predicted, since that tab promises not to keep it.
 * @param {import("../shared/state/store.js").Store} store
 * @param {Record<"upload" | "predict" | "openModel", (file: File) => void>} uses
 */
export function acceptDrops(store, { upload, predict, openModel }) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const isPredicting = store.state.view === "export";
      byId(isPredicting ? "predictions" : "drop").classList.toggle("ready", type === "dragover");
      const [file] = event.dataTransfer.files;
      if (type !== "drop" || !file) return;
      if (/\.json$/i.test(file.name)) openModel(file);
      else (isPredicting ? predict : upload)(file);
    });
  }
}
