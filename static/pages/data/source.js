// Where the table comes from: a file, pasted cells, an earlier upload or a built-in.

import { readJson } from "../../shared/net/api.js";
import { isUpload, NO_CHOICES } from "../../shared/state/dataset.js";
import { byId, onFile } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { carriedOver } from "./choices.js";
import { Reader } from "./reading.js";
import { listUploads, uploads } from "./uploads.js";

/** @typedef {import("./reading.js").Reading} Reading */
/** @typedef {import("./choices.js").Choices} Choices */

/** @param {(file: File) => void} use */
function listenForCells(use) {
  const useCells = () => use(new File([byId("cells").value], t("Pasted cells")));
  byId("read-cells").addEventListener("click", useCells);
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.closest("[type=text], textarea");
    if (!clipboardData || isTyping || byId("drop").closest("[hidden]")) return;
    // Spreadsheets put a picture of the cells on the clipboard as well as their text.
    const text = clipboardData.getData("text/plain");
    if (!text.trim().includes("\n")) return clipboardData.files[0] && use(clipboardData.files[0]);
    [byId("cells").value, byId("paste-box").open] = [text, true];
    useCells();
  });
}

/** @param {import("../../shared/state/store.js").Store} store */
export function startSource(store) {
  /** How this visit's uploads were read, by id. @type {Map<string, Reading & {columns: import("./choices.js").Column[], scores: string}>} */
  const readings = new Map();
  /** What was chosen for each table when it was left. @type {Map<string, Choices>} */
  const left = new Map();
  const reader = new Reader("upload", read);
  const addUpload = listUploads(store, open);

  /** @returns {Choices} */
  function choices() {
    const { label, positive, features, kinds, missing, scores, scoreClasses } = store.state;
    return { label, positive, features, kinds, missing, scores, scoreClasses };
  }

  /** The model and the threshold stay. @param {string} data @param {Choices} [chosen] */
  function open(data, chosen = left.get(data)) {
    const { state } = store;
    if (data === state.data && !state.points) return reader.show(readings.get(data) ?? null);
    left.set(state.data, choices());
    // Another table's split has nothing to do with the rows that a brought model learnt from.
    const judged = state.model && { ownSplit: false, part: "all" };
    const scores = uploads().find(({ id }) => id === data)?.scores ?? "";
    store.set({ ...NO_CHOICES, scores, scoreClasses: [], ...chosen, ...judged, data });
  }

  /** The id of the upload that holds this reading, if there is one. @param {Reading} reading */
  function storedAs({ file, options }) {
    return uploads().find(({ id }) => {
      const known = readings.get(id);
      return known?.file === file && JSON.stringify(known.options) === JSON.stringify(options);
    })?.id;
  }

  /** Each reading is an upload of its own, so links to an earlier one keep working. @param {Reading} reading */
  async function upload(reading) {
    const reply = await reader.send("datasets", reading);
    if (!reply) return;
    const { id, name, delete_token: token, columns, notes, ...table } = readJson(reply.text);
    const scores = table.looks_like_scores ? "guess" : "";
    readings.set(id, { ...reading, columns, scores });
    const chosen = Object.entries(reading.options).map((option) => option.join("="));
    addUpload({ id, name: [name, ...chosen].join(" · "), token, scores });
    if (reader.reading !== reading) return;
    reader.offerOptions(notes);
    return id;
  }

  /** @param {Reading} reading */
  async function read(reading) {
    const id = storedAs(reading) ?? (await upload(reading));
    const [now, before] = [id, store.state.data].map((key) => readings.get(key));
    if (!now) return;
    const isSameCells = before?.file === now.file && before.options.sheet === now.options.sheet;
    const carried = carriedOver(choices(), now.columns, isSameCells ? before.columns : []);
    // Features are no choice of scores, nor the other way round.
    const { scores } = store.state;
    const fresh = now.scores || scores ? { ...NO_CHOICES, scores: now.scores } : carried;
    open(id, isSameCells ? { ...carried, scores: scores || now.scores } : (left.get(id) ?? fresh));
  }

  /** @param {File} file */
  function useFile(file) {
    store.set({ view: "data" });
    read({ file, options: {} });
  }
  onFile("file", useFile);
  listenForCells(useFile);
  store.watch(["data"], ({ data }) => reader.show(readings.get(data) ?? null));
  const binding = {
    get: () => (store.state.points || isUpload(store.state) ? "" : store.state.data),
    set: (/** @type {string} */ data) => data && open(data),
  };
  return { upload: useFile, bindings: { data: binding } };
}
