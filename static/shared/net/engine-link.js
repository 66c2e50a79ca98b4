// The line to one worker that runs the engine. It opens when it is needed, and again after closing.
// A page and the pages in its frames have one `sharedLink`, so they start one Python in any browser.

import { inherit } from "../state/outer-page.js";
import { IS_STORAGE_BLOCKED } from "../state/storage.js";

const HERE = import.meta.url;
const ENGINE = `${HERE.slice(0, HERE.lastIndexOf("/static/"))}/engine/`;
const WORKER = new URL("./engine-worker.js", HERE);

/** @typedef {import("./engine-store.js").Change} Change */
/** @typedef {"slow" | "stopped" | "left" | "unstarted" | "crashed" | "unreadable" | "unstored"} Trouble */
/** @typedef {{trouble?: Trouble, status?: number, text?: string, headers?: Record<string, string>,
 *   changes?: Change[]}} Outcome */

/** @param {boolean} isShared @param {string} name @returns {Worker | SharedWorker} */
function startWorker(isShared, name) {
  // The long lifetime bridges the moment between two pages, in browsers that know the option.
  const options = /** @type {WorkerOptions} */ ({ type: "module", name, extendedLifetime: true });
  try {
    if (isShared) return new SharedWorker(WORKER, options);
  } catch {
    // Some browsers have no shared workers, and some deny them to an embedded page.
  }
  return new Worker(WORKER, options);
}

/** Without storage the page holds users' files, for all its workers. Blobs travel without copying. */
const held = inherit("files", () => ({
  /** @type {Map<string, Blob>} */
  files: new Map(),
  /** @param {Change} change */
  apply([id, content]) {
    if (content) this.files.set(id, new Blob([content]));
    else this.files.delete(id);
  },
}));

export class Link {
  #isShared;
  /** @type {Set<(share: number) => void>} */
  #watchers = new Set();
  /** @type {number | null} */
  #progress = null;
  /** @type {Promise<Worker | MessagePort | null> | null} */
  #port = null;
  /** @type {Map<number, {call: object, resolve: (outcome: Outcome) => void}>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {boolean} isShared */
  constructor(isShared) {
    this.#isShared = isShared;
  }

  /** @param {(share: number) => void} onProgress 1 once it is ready @returns {() => void} stops it */
  watch(onProgress) {
    this.#watchers.add(onProgress);
    // A frame may come when the engine has started. Its module must finish loading first.
    queueMicrotask(() => this.#progress !== null && onProgress(this.#progress));
    return () => this.#watchers.delete(onProgress);
  }

  open() {
    this.#port ??= this.#connect().catch(() => {
      this.close("unstarted");
      return null;
    });
    return this.#port;
  }

  /** @param {object} call @returns {Promise<Outcome>} */
  ask(call) {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#waiting.set(id, { call, resolve });
      this.#post(id, call);
    });
  }

  /** @param {Trouble} trouble what becomes of the calls that are waiting */
  close(trouble) {
    this.#port?.then((port) => (port instanceof Worker ? port.terminate() : port?.close()));
    this.#port = this.#progress = null;
    for (const { resolve } of this.#waiting.values()) resolve({ trouble });
    this.#waiting.clear();
  }

  /** @param {number} id @param {object} call */
  async #post(id, call) {
    const port = await this.open();
    port?.postMessage({ id, call, held: IS_STORAGE_BLOCKED ? held.files : null });
  }

  /** A browser may deny a shared worker only after it has seemed to give one. */
  #stopSharing() {
    this.#isShared = false;
    this.#port = null;
    this.open();
    for (const [id, { call }] of this.#waiting) this.#post(id, call);
  }

  /** @param {any} message */
  #receive({ ended, progress, id, outcome }) {
    if (ended) return this.close(ended);
    if (progress !== undefined) {
      this.#progress = progress;
      for (const onProgress of this.#watchers) onProgress(progress);
      return;
    }
    for (const change of outcome.changes ?? []) held.apply(change);
    this.#waiting.get(id)?.resolve(outcome);
    this.#waiting.delete(id);
  }

  async #connect() {
    const manifest = await (await fetch(`${ENGINE}manifest.json`, { cache: "no-cache" })).json();
    // With the version as its name, a newly published engine gets a new worker.
    const worker = startWorker(this.#isShared, manifest.version);
    const port = worker instanceof Worker ? worker : worker.port;
    worker.onerror = () => (worker === port ? this.close("unstarted") : this.#stopSharing());
    port.onmessage = (/** @type {MessageEvent} */ { data }) => this.#receive(data);
    port.postMessage({ start: { ...manifest, folder: `${ENGINE}${manifest.version}/` } });
    return port;
  }
}

const shared = inherit("engine", () => new Link(true));

/** @param {(share: number) => void} onProgress 1 once it is ready */
export function sharedLink(onProgress) {
  const unwatch = shared.watch(onProgress);
  addEventListener("pagehide", ({ persisted }) => persisted || unwatch());
  return shared;
}
