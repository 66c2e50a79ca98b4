// Has the browser keep a site, and says when a newer version has replaced the one on show.

import { html } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { inform } from "../ui/notices.js";
import { isOutdated, update } from "./updates.js";

async function keepSite() {
  const workers = navigator.serviceWorker;
  workers.addEventListener("controllerchange", async () => {
    if (!(await isOutdated().catch(() => false))) return;
    const reload = html("button", { onclick: () => location.reload() }, t("Reload"));
    inform("version", t("A new version of this site is ready."), reload);
  });
  await update(await workers.register("service-worker.js", { updateViaCache: "none" }));
}

// It fails offline, over plain HTTP and where storage is blocked. The page works all the same.
if (!frameElement) addEventListener("load", () => keepSite().catch(() => {}));
