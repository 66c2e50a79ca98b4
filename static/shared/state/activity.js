// Whether the page is still working. <html data-settled> says that it is not, and tests wait for that.
// Requests, views and `newest` tasks are counted already; wrap any other delayed work in `busyWith`.

// Longer than a frame, since what comes into view is reported a frame late.
const SETTLED_MILLISECONDS = 50;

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

/** Waits until the page has loaded, and has nothing left to ask or draw. */
export async function settled() {
  do await pause(SETTLED_MILLISECONDS);
  while (unfinished || document.readyState !== "complete");
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
