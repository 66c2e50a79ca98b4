// The only way out of the page: every request to the engine leaves through `send`.

/** @typedef {{status: number, text: string, header: (name: string) => string | null}} Reply */

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path below api/v1/
 * @property {Record<string, string>} headers
 * @property {string | FormData | null} body
 * @property {(share: number) => void} [onProgress] how much of the body has been sent
 */

// A site has no server: its engine runs in the browser.
const engine = "site" in document.documentElement.dataset ? import("./engine.js") : null;

/** @param {Call} call @returns {Promise<Reply | null>} null if there was no answer */
export const send = (call) => (engine ? engine.then(({ send }) => send(call)) : sendToServer(call));

/**
 * It uses XMLHttpRequest, because `fetch` does not tell how far an upload has come.
 * @param {Call} call @returns {Promise<Reply | null>}
 */
function sendToServer({ method, path, headers, body, onProgress }) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(method, `api/v1/${path}`);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      const { status, responseText: text } = request;
      resolve(status ? { status, text, header: (name) => request.getResponseHeader(name) } : null);
    };
    request.send(body);
  });
}
