// A classic script, run before the first paint so that a dark page never flashes white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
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
    Object.assign(document.documentElement.dataset, {
      theme: chosen("theme") ?? (system.matches ? "dark" : "light"),
      projector: chosen("projector") ?? "0",
      embed: chosen("embed") ?? "0",
    });
    dispatchEvent(new Event("appearance"));
  };
  system.addEventListener("change", apply);
  // The page in a lesson's frame follows the lesson around it.
  if (window !== top) addEventListener("storage", apply);
  apply();
}
