// Whether the page is still working. <html data-settled> says that it is not, and tests wait for that.
// Requests, views and `newest` tasks are counted already; wrap any other delayed work in `busyWith`.

let unfinished = 0;

/** @template T @param {Promise<T>} work @returns {Promise<T>} */
export async function busyWith(work) {
  const root = document.documentElement;
  unfinished += 1;
  root.removeAttribute("data-settled");
  try {
    return await work;
  } finally {
    // Whatever follows from this work gets to start first.
    setTimeout(() => {
      unfinished -= 1;
      root.toggleAttribute("data-settled", unfinished === 0);
    });
  }
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
