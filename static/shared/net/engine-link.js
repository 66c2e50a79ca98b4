// The line to one worker that runs the engine. It opens when it is needed, and again after closing.

const HERE = import.meta.url;
const ENGINE = `${HERE.slice(0, HERE.lastIndexOf("/static/"))}/engine/`;
const WORKER = new URL("./engine-worker.js", HERE);

/** @typedef {"slow" | "stopped" | "left" | "unstarted" | "crashed" | "unreadable" | "unstored"} Trouble */
/** @typedef {{trouble?: Trouble, status?: number, text?: string, headers?: Record<string, string>}} Outcome */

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

export class Link {
  #isShared;
  #onProgress;
  /** @type {Promise<Worker | MessagePort | null> | null} */
  #port = null;
  /** @type {Map<number, (outcome: Outcome) => void>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {boolean} isShared @param {(share: number) => void} onProgress 1 once it is ready */
  constructor(isShared, onProgress) {
    this.#isShared = isShared;
    this.#onProgress = onProgress;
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
      this.#waiting.set(id, resolve);
      this.open().then((port) => port?.postMessage({ id, call }));
    });
  }

  /** @param {Trouble} trouble what becomes of the calls that are waiting */
  close(trouble) {
    this.#port?.then((port) => (port instanceof Worker ? port.terminate() : port?.close()));
    this.#port = null;
    for (const resolve of this.#waiting.values()) resolve({ trouble });
    this.#waiting.clear();
  }

  async #connect() {
    const manifest = await (await fetch(`${ENGINE}manifest.json`, { cache: "no-cache" })).json();
    // With the version as its name, a newly published engine gets a new worker.
    const worker = startWorker(this.#isShared, manifest.version);
    const port = worker instanceof Worker ? worker : worker.port;
    worker.onerror = () => {
      this.#isShared = false;
      this.close("unstarted");
    };
    port.onmessage = (/** @type {MessageEvent} */ { data }) => {
      if (data.ended) return this.close(data.ended);
      if ("progress" in data) return this.#onProgress(data.progress);
      this.#waiting.get(data.id)?.(data.outcome);
      this.#waiting.delete(data.id);
    };
    port.postMessage({ start: { ...manifest, folder: `${ENGINE}${manifest.version}/` } });
    return port;
  }
}
