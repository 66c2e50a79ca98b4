// Users' files on a site. Python keeps them in a folder that lives only in the worker's memory, so
// each is copied to IndexedDB, and back when a call names it. Several workers can share the store.
// Where storage is blocked, the page holds the files instead and sends them with each call.

export const DATA_FOLDER = "/data";
const UPLOADS = `${DATA_FOLDER}/uploads`;
const STORE = "uploads";
const UPLOAD_ID = /\b[0-9a-f]{32}\b/;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("logitlab-files", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} act */
async function inStore(mode, act) {
  const database = await openDatabase();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** @typedef {[id: string, content: Uint8Array<ArrayBuffer> | null]} Change null for a deleted file */
/** @typedef {Map<string, Blob> | null} Held null if the browser stores the files */

/** @param {Held} held @returns {Promise<string[]>} */
const storedIds = async (held) =>
  held ? [...held.keys()] : inStore("readonly", (store) => store.getAllKeys());

/** @param {Held} held @param {string} id @returns {Promise<Uint8Array | undefined>} */
async function storedContent(held, id) {
  const blob = held?.get(id);
  if (blob) return new Uint8Array(await blob.arrayBuffer());
  return inStore("readonly", (store) => store.get(id));
}

/** @param {Change[]} changes @returns {Promise<boolean>} whether that worked */
export async function storeChanges(changes) {
  try {
    for (const [id, content] of changes)
      await inStore("readwrite", (store) => (content ? store.put(content, id) : store.delete(id)));
    return true;
  } catch {
    return false;
  }
}

const pathOf = (/** @type {string} */ id) => `${UPLOADS}/${id}.npz`;

export class KeptFiles {
  #files;
  /** What was in the folder before the present call. @type {string[]} */
  #before = [];

  /** @param {any} files Pyodide's file system */
  constructor(files) {
    this.#files = files;
    files.mkdirTree(UPLOADS);
  }

  /** @returns {string[]} */
  #present() {
    /** @type {string[]} */
    const names = this.#files.readdir(UPLOADS);
    return names.filter((name) => name.endsWith(".npz")).map((name) => name.replace(".npz", ""));
  }

  /** Before a call: fetch the files that it names, and forget deleted ones.
   * @param {string} call @param {Held} held */
  async restore(call, held) {
    if (UPLOAD_ID.test(call)) {
      /** @type {string[]} */
      const stored = await storedIds(held).catch(() => []);
      const present = this.#present();
      for (const id of present) if (!stored.includes(id)) this.#files.unlink(pathOf(id));
      for (const id of stored.filter((id) => !present.includes(id) && call.includes(id))) {
        const content = await storedContent(held, id).catch(() => null);
        if (content) this.#files.writeFile(pathOf(id), content);
      }
    }
    this.#before = this.#present();
  }

  /** After a call: what it added or deleted. @returns {Change[]} */
  changes() {
    const present = this.#present();
    const added = present.filter((id) => !this.#before.includes(id));
    const deleted = this.#before.filter((id) => !present.includes(id));
    return [...added, ...deleted].map((id) => [
      id,
      added.includes(id) ? this.#files.readFile(pathOf(id)) : null,
    ]);
  }
}
