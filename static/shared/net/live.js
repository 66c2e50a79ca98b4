// A view that asks the server again whenever the state it depends on changes.

import { newest } from "./api.js";

/**
 * @param {import("../state/store.js").Store} store
 * @param {string | string[] | null} views the tabs on which it is seen; null for all
 * @param {string[]} keys
 * @param {(state: import("../state/store.js").State) => Promise<void>} update
 * @param {Parameters<typeof newest>[1]} [report]
 * @returns {() => Promise<void>} updates it now
 */
export function keepLive(store, views, keys, update, report) {
  const load = newest(async () => {
    if (!views || [views].flat().includes(store.state.view)) await update(store.state);
  }, report);
  // Start a moment later, because the caller makes its charts after this call.
  queueMicrotask(() => store.watch([...keys, "view"], load));
  return load;
}
