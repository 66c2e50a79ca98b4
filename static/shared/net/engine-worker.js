// The worker that runs a site's engine, for one page or shared by many. It answers calls in turn.

import { startPython } from "./engine-python.js";
import { DATA_FOLDER, KeptFiles, storeChanges } from "./engine-store.js";

const SIGINT = 2;

/** Those who are told how the start goes. @type {Set<{postMessage: (message: object) => void}>} */
const ports = new Set();
/** @type {Promise<unknown> | null} */
let turn = null;
let progress = 0;
let deadline = Infinity;
/** Python's Engine, through Pyodide. @type {any} */
let engine;
/** @type {KeptFiles} */
let kept;

/** @param {object} message */
function tellAll(message) {
  for (const port of ports) port.postMessage(message);
}

/** @param {number} share */
function report(share) {
  progress = share;
  tellAll({ progress });
}

/** @param {import("./engine-link.js").Trouble} trouble @param {unknown} error */
function end(trouble, error) {
  console.error(error);
  tellAll({ ended: trouble });
  close();
}

/** @param {import("./engine-python.js").Manifest} manifest */
async function start(manifest) {
  const pyodide = await startPython(manifest, report);
  engine = pyodide.pyimport("logitlab_app.site.engine_answers").Engine(DATA_FOLDER);
  kept = new KeptFiles(pyodide.FS);
  // Python looks here for a signal as it runs. Shared memory would need special headers, but a
  // getter can watch the clock.
  pyodide.setInterruptBuffer({
    get 0() {
      if (deadline === Infinity || Date.now() < deadline) return 0;
      deadline = Infinity;
      return SIGINT;
    },
    set 0(_) {},
  });
  report(1);
}

/** @param {[string, string | File][]} form */
function filesOf(form) {
  const read = async (/** @type {[string, any]} */ [field, file]) => ({
    field,
    name: file.name,
    content: await file.arrayBuffer(),
  });
  return Promise.all(form.filter(([, value]) => value instanceof File).map(read));
}

/** @param {any} call @param {import("./engine-store.js").Held} held
 * @returns {Promise<import("./engine-link.js").Outcome>} */
async function answer({ milliseconds = Infinity, ...call }, held) {
  const isForm = Array.isArray(call.body);
  const files = isForm ? await filesOf(call.body).catch(() => null) : [];
  if (!files) return { trouble: "unreadable" };
  const body = isForm
    ? call.body.filter((/** @type {unknown[]} */ [, value]) => typeof value === "string")
    : call.body;
  const json = JSON.stringify({ ...call, body });
  await kept.restore(json, held);
  let reply;
  try {
    deadline = Date.now() + milliseconds;
    reply = engine.respond(json, files);
  } catch (error) {
    if (/** @type {{type?: string}} */ (error).type === "KeyboardInterrupt")
      return { trouble: "slow" };
    throw error;
  } finally {
    deadline = Infinity;
  }
  const [status, headers, text] = reply.toJs();
  reply.destroy();
  const outcome = { status, headers: JSON.parse(headers), text };
  const changes = kept.changes();
  if (held) return { ...outcome, changes };
  return (await storeChanges(changes)) ? outcome : { trouble: "unstored" };
}

/** @param {any} port */
function listen(port) {
  ports.add(port);
  port.addEventListener("close", () => ports.delete(port));
  port.onmessage = (/** @type {MessageEvent} */ { data }) => {
    if (data.start) {
      port.postMessage({ progress });
      turn ??= start(data.start).catch((error) => end("unstarted", error));
      return;
    }
    const { id, call, held } = data;
    turn = Promise.resolve(turn)
      .then(async () => port.postMessage({ id, outcome: await answer(call, held) }))
      .catch((error) => end("crashed", error));
  };
}

if ("onconnect" in self) self.onconnect = (/** @type {MessageEvent} */ e) => listen(e.ports[0]);
else listen(self);
