// Where the table comes from: a file, pasted cells, an earlier upload or a built-in.

import { newest, onlyRefusal, readJson, request } from "../shared/net/api.js";
import { isUpload, NO_CHOICES } from "../shared/state/dataset.js";
import { recall, remember } from "../shared/state/storage.js";
import { byId, html, onFile } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { complain, confirmBriefly } from "../shared/ui/notices.js";
import { NEEDS_OPTION, READ_OPTIONS, sendFile } from "./reading.js";

/** @typedef {{id: string, name: string, token: string}} Upload */

const FRESH = { ...NO_CHOICES, model: null, threshold: null, bestF1: false, part: "test" };

/** @type {Upload[]} Stands in for storage where that is blocked. */
let unsaved = [];
/** Read each time, since another tab may have added to it. @returns {Upload[]} */
const uploads = () => recall("uploads", unsaved);
/** @param {Upload[]} list */
function keep(list) {
  unsaved = list;
  remember("uploads", list);
}

/** @param {Upload} upload */
async function deleteUpload({ id, token }) {
  await request("DELETE", `datasets/${id}`, undefined, { "X-Delete-Token": token }).catch(
    (error) => {
      if (onlyRefusal(error).type !== "unknown_id") throw error;
    },
  );
  keep(uploads().filter((other) => other.id !== id));
}

/** @param {import("../shared/state/store.js").Store} store */
function listUploads(store) {
  /** @param {Upload} upload */
  async function remove(upload) {
    const question = t("Delete {name} from the server? Links to it will stop working.", upload);
    if (!confirm(question)) return;
    const refusal = await deleteUpload(upload).catch(onlyRefusal);
    if (refusal) return complain("delete", refusal.message);
    confirmBriefly("delete", t("{name} is deleted.", upload));
    if (store.state.data === upload.id) store.set({ ...FRESH, data: store.defaults.data });
    listUploads(store);
  }
  const items = uploads().map((upload) => {
    const open = {
      "aria-current": store.state.data === upload.id && "true",
      onclick: () => store.set({ ...FRESH, data: upload.id }),
    };
    const cross = { class: "quiet", "aria-label": t("Delete {name}", upload) };
    return html(
      "li",
      {},
      html("button", open, html("span", {}, upload.name)),
      html("button", { ...cross, onclick: () => remove(upload) }, t("Delete")),
    );
  });
  byId("recent-list").replaceChildren(...items);
  byId("recent").hidden = items.length === 0;
}

/** @param {(file: File) => void} use */
function listenForFiles(use) {
  const useCells = () => use(new File([byId("cells").value], t("Pasted cells")));
  onFile("file", use);
  byId("read-cells").addEventListener("click", useCells);
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target.closest?.("[type=text], textarea") || byId("drop").closest("[hidden]")) return;
    // Spreadsheets put a picture of the cells on the clipboard as well as their text.
    const text = clipboardData.getData("text/plain");
    if (!text.trim().includes("\n")) return clipboardData.files[0] && use(clipboardData.files[0]);
    [byId("cells").value, byId("paste-box").open] = [text, true];
    useCells();
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      byId("drop").classList.toggle("ready", type === "dragover");
      if (type === "drop") use(event.dataTransfer.files[0]);
    });
  }
}

/** @param {import("./study.js").Study} study @returns {Record<string, Partial<import("../shared/ui/controls.js").Binding>>} */
export function startSource({ store }) {
  /** The last file, which is read again when an option changes. @type {{file: File, upload?: Upload} | null} */
  let last = null;

  const upload = newest(async () => {
    const sent = last;
    const { text, refusal } = await sendFile("datasets", { file: sent.file }, "upload");
    if (NEEDS_OPTION.includes(refusal?.type)) byId("read-options").open = true;
    if (refusal) return;
    const { id, name, delete_token: token, columns, notes } = readJson(text);
    if (notes.some(({ type }) => type === "encoding")) byId("read-options").open = true;
    const replaced = sent.upload;
    sent.upload = { id, name, token };
    keep([sent.upload, ...uploads()]);
    // A model that was brought here stays, if the new file can be judged with it.
    const { model } = store.state;
    const fits = model?.columns.every((wanted) => columns.some(({ name }) => name === wanted.name));
    // It never trained on the new file's rows, so all of them can judge it.
    const kept = fits && { model, part: "all", threshold: store.state.threshold };
    store.set({ ...FRESH, data: id, ...kept });
    if (replaced) await deleteUpload(replaced);
    listUploads(store);
  });
  listenForFiles((file) => {
    last = { file };
    store.set({ view: "data" });
    upload();
  });

  /** @param {string} name @param {string} value */
  function setOption(name, value) {
    READ_OPTIONS[name] = value;
    const isShowing = last?.upload?.id === store.state.data;
    if (isShowing || byId("upload-problem").textContent) upload();
  }
  byId("sheet").addEventListener("change", ({ target }) => setOption("sheet", target.value));
  store.watch(["data"], () => listUploads(store));
  const option = (/** @type {string} */ name) => ({
    get: () => READ_OPTIONS[name],
    set: (/** @type {string} */ value) => setOption(name, value),
  });
  return {
    header: option("header"),
    decimal: option("decimal"),
    strays: option("strays"),
    encoding: option("encoding"),
    data: {
      get: () => (store.state.points || isUpload(store.state) ? "" : store.state.data),
      set: (data) => data && store.set({ ...FRESH, data }),
    },
  };
}
