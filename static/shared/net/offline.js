// Has the browser keep a site, and says when a newer version has replaced the one on show.

import { html } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { dismiss, inform } from "../ui/notices.js";
import { hasStarted } from "./engine.js";
import { isOutdated, update } from "./updates.js";

async function offerReload() {
  dismiss("version");
  if (!(await isOutdated())) return;
  const reload = html("button", { onclick: () => location.reload() }, t("Reload"));
  inform("version", t("A new version of this site is ready."), reload);
}

async function keepSite() {
  const workers = navigator.serviceWorker;
  if (!workers.controller) await hasStarted;
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
  const isInUse = await update(registration).catch(() => false);
  // The browser and other tabs look for updates too: later, or before this page had loaded.
  workers.addEventListener("controllerchange", () => offerReload().catch(() => {}));
  if (isInUse) await offerReload();
}

// It fails offline, over plain HTTP and where storage is blocked. The page works all the same.
if (!frameElement) addEventListener("load", () => keepSite().catch(() => {}));
