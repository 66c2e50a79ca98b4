// Saved arrays in place of pasted text. The state holds a file's name, and this visit its bytes.

import { Refusal } from "../../shared/net/api.js";
import { byId, onDrop, onFile, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";

/** @typedef {"logits" | "labels"} Box */

/** @type {Box[]} */
const BOXES = ["logits", "labels"];
const LABELS_NAME = /label|target|true|^y[._]/i;

/** By id. Earlier files are kept for undo. @type {Map<string, File>} */
const chosen = new Map();

/** A file that is saved again gets another id. @param {File} file */
const idOf = (file) => `${file.lastModified}/${file.name}`;

/** @param {string} id */
const nameOf = (id) => id.slice(id.indexOf("/") + 1);

/** @param {string} id @returns {File} */
export function fileWith(id) {
  const file = chosen.get(id);
  if (file) return file;
  const msg = t("A link does not carry files. Choose {name} again.", { name: nameOf(id) });
  throw new Refusal({ loc: [], type: "file_not_here", msg });
}

/** @param {(box: Box, file: File) => void} use */
function acceptDrops(use) {
  onDrop(
    () => byId("batch"),
    (files, event) => {
      const isOnLabels = files.length === 1 && byId("labels-box").contains(event.target);
      for (const file of files) {
        const isLabels = (isOnLabels || LABELS_NAME.test(file.name)) && !isArchive(file);
        use(isLabels ? "labels" : "logits", file);
      }
    },
  );
}

/** @param {File} file */
const isArchive = (file) => /\.npz$/i.test(file.name);

/** @param {import("./state.js").Store} store @param {() => void} refresh */
export function startFiles(store, refresh) {
  /** @param {Box} box @param {File} file */
  function use(box, file) {
    const id = idOf(file);
    chosen.set(id, file);
    // An archive brings its own labels.
    const stale = box === "logits" && isArchive(file) ? { labels: "", labelsFile: "" } : {};
    // A typed loss belongs to one batch, which a reload only asks for again.
    const loss = box === "logits" && id !== store.state.logitsFile ? "" : store.state.loss;
    const before = store.state;
    store.set({ ...stale, loss, view: "diagnose", [`${box}File`]: id });
    // After a reload the state already names the file, and only its bytes were missing.
    if (store.state === before) refresh();
  }

  acceptDrops(use);
  for (const box of BOXES) {
    const key = /** @type {const} */ (`${box}File`);
    onFile(`${box}-file`, (file) => use(box, file));
    byId(`${box}-remove`).addEventListener("click", () => {
      store.set({ [key]: "" });
      byId(`${box}-text`).focus();
    });
    store.watch([key], ({ [key]: id }) => {
      setText(byId(`${box}-name`), nameOf(id));
      byId(`${box}-chosen`).hidden = !id;
      byId(`${box}-text`).hidden = Boolean(id);
    });
  }
}
