// Links, embed code and the clipboard.

import { isUpload } from "../state/dataset.js";
import { toFragment } from "../state/store.js";
import { byId, html, onFile, saveFile } from "./dom.js";
import { t } from "./i18n.js";
import { confirmBriefly, inform } from "./notices.js";
import { queryWith } from "./presenting.js";

// Mail and chat programs cut longer links.
const LONGEST_LINK = 16_000;

/** The address of another page in a given state. @param {string} path @param {import("../state/store.js").State} state */
export const addressOf = (path, state) => `./${path}${queryWith({ hide: "" })}${toFragment(state)}`;

/** @param {string} text @param {string} confirmation @param {string} [warning] */
export async function copy(text, confirmation, warning = "") {
  try {
    await navigator.clipboard.writeText(text);
    confirmBriefly("copy", `${confirmation} ${warning}`);
  } catch {
    // A classroom reaches the server over plain HTTP, where browsers offer no clipboard API.
    const field = html("textarea", { readonly: true, "aria-label": t("Copy this:") }, text);
    inform("copy", `${warning} ${t("Copy this:")}`, field);
    field.select();
  }
}

/** @param {import("../state/store.js").Store} store */
export function startSharing(store) {
  const linkWith = (/** @type {Record<string, string>} */ changes) =>
    location.origin + location.pathname + queryWith(changes) + store.fragment();
  const warning = () =>
    isUpload(store.state)
      ? t("It opens the uploaded file on this server, for anyone who has it.")
      : "";

  function share() {
    const link = linkWith({});
    if (link.length <= LONGEST_LINK) return copy(link, t("Link copied."), warning());
    const save = () => saveFile("logitlab-experiment.txt", new Blob([link]));
    inform(
      "copy",
      t("This is too large for a link. Save it as a file, and open that from the Example list."),
      html("button", { onclick: save }, t("Save file")),
    );
  }
  for (const id of ["share", "share-shown"]) byId(id).addEventListener("click", share);
  byId("embed").addEventListener("click", () => {
    const size = { width: "100%", height: 720, style: "border: 0" };
    const frame = html("iframe", { src: linkWith({ embed: "1" }), title: document.title, ...size });
    copy(frame.outerHTML, t("Embed code copied."), warning());
  });
  onFile("saved-state", async (file) =>
    store.open((await file.text()).trim().replace(/^[^#]*(?=#)/, "")),
  );
}
