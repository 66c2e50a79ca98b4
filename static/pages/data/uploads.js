// The list of this browser's uploads, with the keys that delete them.

import { onlyRefusal, request } from "../../shared/net/api.js";
import { IS_SITE } from "../../shared/state/site.js";
import { COURSE, recall, remember } from "../../shared/state/storage.js";
import { byId, html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { complain, confirmBriefly } from "../../shared/ui/notices.js";

/** @typedef {{id: string, name: string, token: string, scores?: string}} Upload */

/** Read each time, since another tab may have added to it. Up to 0.2.0, a host had one list.
 * @returns {Upload[]} */
export const uploads = () => recall(`${COURSE}uploads`, recall("uploads", []));
/** @param {Upload[]} list */
const keep = (list) => remember(`${COURSE}uploads`, list);

/** @param {Upload} upload */
async function deleteUpload({ id, token }) {
  await request("DELETE", `datasets/${id}`, undefined, { "X-Delete-Token": token }).catch(
    (error) => {
      if (onlyRefusal(error).type !== "unknown_id") throw error;
    },
  );
  keep(uploads().filter((other) => other.id !== id));
}

/**
 * @param {import("../../shared/state/store.js").Store} store @param {(id: string) => void} open
 * @returns {(upload: Upload) => void} adds one
 */
export function listUploads(store, open) {
  /** @param {Upload} upload */
  async function remove(upload) {
    const question = IS_SITE
      ? t("Delete {name} from this browser?", upload)
      : t("Delete {name} from the server? Links to it will stop working.", upload);
    if (!confirm(question)) return;
    const refusal = await deleteUpload(upload).catch(onlyRefusal);
    if (refusal) return complain("delete", refusal.message);
    confirmBriefly("delete", t("{name} is deleted.", upload));
    if (store.state.data === upload.id) open(store.defaults.data);
    show();
  }
  function show() {
    const items = uploads().map((upload) => {
      const opening = {
        "aria-current": store.state.data === upload.id && "true",
        title: upload.name,
        onclick: () => open(upload.id),
      };
      const cross = { class: "quiet", "aria-label": t("Delete {name}", upload) };
      return html(
        "li",
        {},
        html("button", opening, html("span", {}, upload.name)),
        html("button", { ...cross, onclick: () => remove(upload) }, t("Delete")),
      );
    });
    byId("recent-list").replaceChildren(...items);
    byId("recent").hidden = items.length === 0;
  }
  store.watch(["data"], show);
  return (upload) => {
    keep([upload, ...uploads()]);
    show();
  };
}
