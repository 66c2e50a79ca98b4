// A classic script, run before the first paint so that a page never flashes in the wrong theme or
// language.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  /** From the link, or else as last chosen in this browser. @param {string} key */
  const chosen = (key) => {
    const linked = new URLSearchParams(location.search).get(key);
    try {
      return linked ?? JSON.parse(localStorage.getItem(`logitlab.${key}`));
    } catch {
      // Storage is blocked in some embedded frames.
      return null;
    }
  };
  const apply = () => {
    // The page in a lesson's frame follows the lesson around it.
    const around = frameElement?.ownerDocument.documentElement.dataset;
    Object.assign(root.dataset, {
      theme: around?.theme ?? chosen("theme") ?? (system.matches ? "dark" : "light"),
      projector: around?.projector ?? chosen("projector") ?? "0",
      embed: chosen("embed") ?? "0",
    });
    dispatchEvent(new Event("appearance"));
  };
  system.addEventListener("change", apply);
  addEventListener("apply-appearance", apply);
  apply();

  // The server learns of a chosen language only from the address.
  const address = new URL(location.href);
  const language = chosen("lang");
  if (language && !address.searchParams.has("lang")) {
    address.searchParams.set("lang", language);
    if (language === root.lang) history.replaceState(null, "", address);
    else location.replace(address);
  }
}
