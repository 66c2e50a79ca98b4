// A classic script, run before the first paint so that a dark page never flashes white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    let saved = null;
    try {
      saved = JSON.parse(localStorage.getItem("logitlab.theme"));
    } catch {
      // Storage is blocked in some embedded frames.
    }
    document.documentElement.dataset.theme = saved ?? (system.matches ? "dark" : "light");
    dispatchEvent(new Event("appearance"));
  };
  system.addEventListener("change", apply);
  apply();
}
