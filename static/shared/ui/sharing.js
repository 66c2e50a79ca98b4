// Links, embed code and the clipboard.

import { isUpload } from "../state/dataset.js";
import { SETTINGS } from "../state/settings.js";
import { fileOf, IS_SITE, pageOf } from "../state/site.js";
import { toFragment } from "../state/store.js";
import { all, byId, html, onFile, saveFile } from "./dom.js";
import { t } from "./i18n.js";
import { confirmBriefly, inform } from "./notices.js";
import { queryWith } from "./presenting.js";

// Mail and chat programs cut longer links.
const LONGEST_LINK = 16_000;
const IS_LOCAL = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** Where another computer finds this server; empty if it cannot. @returns {string} */
const publicOrigin = () => (IS_LOCAL ? byId("network-origin").content : location.origin);

/** The address of another page in a given state. @param {string} path @param {import("../state/store.js").State} state */
export const addressOf = (path, state) =>
  `${fileOf(path)}${queryWith({ hide: "", controls: "" })}${toFragment(state)}`;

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

/** Where a link to this state will not open. @param {import("../state/store.js").State} state */
function warningFor(state) {
  if (IS_SITE && isUpload(state))
    return t("A link cannot carry your file, so it opens only in this browser.");
  if (IS_SITE)
    return IS_LOCAL ? t("It opens only on this computer, until the site is published.") : "";
  if (!publicOrigin())
    return t(
      "It opens only on this computer. For a class, start logitlab with --host 0.0.0.0 and use this computer's network address.",
    );
  return isUpload(state)
    ? t("It opens the uploaded file on this server, for anyone who has it.")
    : "";
}

/** @param {string} path @param {import("../state/store.js").State} state @param {string} confirmation */
export function copyLinkTo(path, state, confirmation) {
  const here = (publicOrigin() || location.origin) + location.pathname;
  return copy(new URL(addressOf(path, state), here).href, confirmation, warningFor(state));
}

/** A saved experiment is a link, perhaps to another server. The store refuses a damaged one.
 * @param {import("../state/page-store.js").PageStore} store @param {File} file */
async function openSaved(store, file) {
  const text = file.size <= SETTINGS.limits.uploadBytes ? await file.text() : "";
  const [, address, fragment = ""] = text.trim().match(/^([^#]*)(#v=.*)$/) ?? [];
  // Pages share key names, so the store alone would take another page's values for its own.
  const owner = all(".pages a:not([aria-current])").find(
    (link) => address && pageOf(link.getAttribute("href") ?? "") === pageOf(address),
  );
  if (!owner) return store.open(fragment);
  const href = fileOf(pageOf(address)) + fragment;
  const link = html("a", { href }, t("Open it on {page}", { page: owner.textContent }));
  inform("link", t("This experiment is for another page."), link);
}

/** @param {import("../state/page-store.js").PageStore} store */
export function startSharing(store) {
  /** @param {Record<string, string>} changes */
  function linkWith(changes) {
    const { theme = "", projector } = document.documentElement.dataset;
    const query = queryWith({ theme, projector: projector === "1" ? "1" : "", ...changes });
    return (publicOrigin() || location.origin) + location.pathname + query + store.fragment();
  }

  function share() {
    const link = linkWith({});
    if (link.length <= LONGEST_LINK) return copy(link, t("Link copied."), warningFor(store.state));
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
    copy(frame.outerHTML, t("Embed code copied."), warningFor(store.state));
  });
  onFile("saved-state", (file) => openSaved(store, file));
}
