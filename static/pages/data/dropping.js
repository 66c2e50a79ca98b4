// Where a dropped file goes.

import { byId, onDrop } from "../../shared/ui/dom.js";

/**
 * On the last tab a table is only ever predicted, since that tab promises not to keep it.
 * @param {import("../../shared/state/store.js").Store} store
 * @param {Record<"upload" | "predict" | "openModel", (file: File) => void>} uses
 */
export function acceptDrops(store, { upload, predict, openModel }) {
  const isPredicting = () => store.state.view === "export";
  onDrop(
    () => byId(isPredicting() ? "predictions" : "drop"),
    ([file]) => {
      if (/\.json$/i.test(file.name)) openModel(file);
      else (isPredicting() ? predict : upload)(file);
    },
  );
}
