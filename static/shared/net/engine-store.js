// Users' files on a site. Python keeps them in a folder that lives only in the worker's memory, so
// each is copied to IndexedDB, and back when a call names it. Several workers can share the store.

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

  /** Before a call: fetch the files that it names, and forget deleted ones. @param {string} call */
  async restore(call) {
    if (UPLOAD_ID.test(call)) {
      /** @type {string[]} */
      const stored = await inStore("readonly", (store) => store.getAllKeys()).catch(() => []);
      const present = this.#present();
      for (const id of present) if (!stored.includes(id)) this.#files.unlink(pathOf(id));
      for (const id of stored.filter((id) => !present.includes(id) && call.includes(id))) {
        const content = await inStore("readonly", (store) => store.get(id)).catch(() => null);
        if (content) this.#files.writeFile(pathOf(id), content);
      }
    }
    this.#before = this.#present();
  }

  /** After a call: keep what it added or deleted. @returns {Promise<boolean>} whether that worked */
  async save() {
    const present = this.#present();
    try {
      for (const id of present.filter((id) => !this.#before.includes(id))) {
        await inStore("readwrite", (store) => store.put(this.#files.readFile(pathOf(id)), id));
      }
      for (const id of this.#before.filter((id) => !present.includes(id))) {
        await inStore("readwrite", (store) => store.delete(id));
      }
      return true;
    } catch {
      return false;
    }
  }
}
