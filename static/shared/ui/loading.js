// A classic script, which runs long before the modules on a slow line. Until they have run, the page
// shows that it is loading, and the last button that was pressed is kept, to be pressed again.
{
  const root = document.documentElement;
  /** @type {HTMLButtonElement | null} */
  let pressed = null;
  /** @param {Event} event */
  const keep = (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed = button;
  };
  root.dataset.loading = "";
  addEventListener("click", keep, true);
  addEventListener("DOMContentLoaded", () => {
    delete root.dataset.loading;
    removeEventListener("click", keep, true);
    pressed?.click();
  });
}
