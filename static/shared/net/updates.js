// Bringing a site that the browser has kept up to date.

import { byId } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { confirmBriefly, dismiss, inform } from "../ui/notices.js";

export function isSiteKept() {
  try {
    return "site" in document.documentElement.dataset && !!navigator.serviceWorker.controller;
  } catch {
    // There are no service workers over plain HTTP, or in a sandboxed frame.
    return false;
  }
}

/** Fetch the published version, and say so if it does not arrive whole. With no connection it rejects.
 * @param {ServiceWorkerRegistration} registration @returns {Promise<boolean>} whether it is in use */
export async function update(registration) {
  const arriving = () => registration.installing ?? registration.waiting;
  const wasUnderWay = Boolean(arriving());
  if (!wasUnderWay) await registration.update();
  const worker = arriving() ?? registration.active;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  if (worker?.state === "activated") return true;
  // That attempt may have begun before an upload was finished, or given way to a newer one.
  if (arriving() || (wasUnderWay && registration.active)) return update(registration);
  if (registration.active)
    inform(
      "version",
      t(
        "A new version of this site did not arrive whole, so the earlier one stays in use. Your next visit tries again.",
      ),
    );
  else
    confirmBriefly(
      "version",
      t("This site could not be kept for offline use. Your next visit tries again."),
    );
  return false;
}

/** Whether reloading would show another edition of this page. */
export async function isOutdated() {
  const reply = await fetch(location.pathname);
  return reply.ok && !(await reply.text()).includes(String(byId("stamp").getAttribute("value")));
}

/** A link that a kept site cannot read may be meant for a version that was published since.
 * Closing the notice gives the link up. @param {() => void} refuse called if there is no such version */
export async function openInNewestVersion(refuse) {
  const link = location.href;
  const notice = inform("link", t("Looking for a newer version of this site, to open this link…"));
  try {
    if (!(await update(await navigator.serviceWorker.ready))) return dismiss("link");
    if (!(await isOutdated())) return refuse();
  } catch {
    return refuse();
  }
  if (!notice.isConnected) return;
  // What the user has done meanwhile stays behind the Back button.
  if (location.href !== link) history.pushState(null, "", link);
  location.reload();
}
