// A classic script, run before the first paint so that a page never flashes in the wrong theme or
// language.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  /** From the link, or else as last chosen in this browser. @param {string} key */
  const chosen = (key) => {
    const linked = new URLSearchParams(location.search).get(key);
    try {
      return linked ?? JSON.parse(localStorage.getItem(`logitlab.${key}`) ?? "null");
    } catch {
      // Storage is blocked in some embedded frames.
      return null;
    }
  };
  const apply = () => {
    // The page in a lesson's frame follows the lesson around it.
    const lesson = frameElement?.hasAttribute("data-logitlab-step") ? frameElement : null;
    const around = lesson?.ownerDocument.documentElement.dataset;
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
  const isUnsaid = Boolean(language) && !address.searchParams.has("lang");
  if (isUnsaid) address.searchParams.set("lang", language);

  // A site has a file for each language. Its English ones stand for "not chosen" too.
  const files = new Map();
  for (const link of document.querySelectorAll("link[hreflang]"))
    files.set(link.getAttribute("hreflang"), link.getAttribute("href"));
  const preferred = root.lang === "en" ? navigator.languages.map((tag) => tag.split("-")[0]) : [];
  const wanted = [language, ...preferred].find((code) => files.has(code)) ?? root.lang;
  if (location.protocol === "file:") root.dataset.fromDisk = "";

  if (wanted !== root.lang) location.replace(files.get(wanted) + address.search + address.hash);
  else if (isUnsaid && (files.size || language === root.lang))
    history.replaceState(null, "", address);
  else if (isUnsaid) location.replace(address);
}
