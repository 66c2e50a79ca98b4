// Has the browser keep a site, and says when a newer version has replaced the one on show.

import { html } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { inform } from "../ui/notices.js";
import { hasStarted } from "./engine.js";

async function keepSite() {
  const workers = navigator.serviceWorker;
  let isKept = Boolean(workers.controller);
  if (!isKept) await hasStarted;
  workers.addEventListener("controllerchange", () => {
    const reload = html("button", { onclick: () => location.reload() }, t("Reload"));
    if (isKept) inform("version", t("A new version of this site is ready."), reload);
    isKept = true;
  });
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
  await registration.update();
}

// It fails offline, over plain HTTP and where storage is blocked. The page works all the same.
if (!frameElement) addEventListener("load", () => keepSite().catch(() => {}));
