// Going to another page. An embedded page has no masthead to come back by, and one without storage
// would lose its files and progress. So these stay, and show the other page on top of themselves.

import { HAS_OUTER_PAGE } from "../state/outer-page.js";
import { isKept } from "../state/storage.js";
import { html } from "./dom.js";
import { t } from "./i18n.js";

const root = document.documentElement;
const isEmbedded = () => window !== top && root.dataset.embed === "1";
const mustStay = () => !HAS_OUTER_PAGE && (isEmbedded() || !isKept());

/** @param {string} src */
function showOnTop(src) {
  const close = () => dialog.close();
  const title = document.title.replace(/ · logitlab$/, "");
  const back = html("button", { onclick: close }, t("← Back to “{title}”", { title }));
  const frame = html("iframe", { src, title: "logitlab", onload: () => frame.focus() });
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { class: "on-top", "aria-label": "logitlab" }, back, frame)
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    root.classList.remove("covered");
    dispatchEvent(new Event("pageshow"));
  });
  // The browser's Back button comes back too.
  history.pushState(null, "");
  addEventListener("popstate", close, { once: true });
  document.body.append(dialog);
  root.classList.add("covered");
  dialog.showModal();
}

/** @param {string} address */
export const goTo = (address) => (mustStay() ? showOnTop(address) : location.assign(address));

export function watchLinks() {
  // On the window, this comes after whatever completes a link's address.
  addEventListener("click", (event) => {
    const { target, ctrlKey, metaKey, shiftKey, altKey, defaultPrevented } = event;
    if (ctrlKey || metaKey || shiftKey || altKey || defaultPrevented) return;
    const link = target instanceof Element && target.closest("a:not([download], [href^='#'])");
    if (!(link instanceof HTMLAnchorElement) || link.target) return;
    if (link.origin === location.origin) {
      if (!mustStay()) return;
      event.preventDefault();
      showOnTop(link.href);
    } else if (window !== top || !isKept()) {
      // Another site may refuse to be framed, and has no way back.
      link.target = "_blank";
    }
  });
}
