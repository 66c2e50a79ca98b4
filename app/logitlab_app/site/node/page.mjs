// Runs one page's scripts as a first visit would, with every figure in view and nothing laid out.
// A chart with no width draws nothing, so Plotly is not needed.

import { setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";

const { runtime, file, address } = workerData;
/** @param {string[]} path */
const load = (...path) => import(pathToFileURL(join(...path)).href);
const linkedom = await load(runtime, "linkedom", "worker.js");
const { document } = linkedom.parseHTML(readFileSync(file, "utf8"));
const nothing = () => {};
const events = new EventTarget();
setMaxListeners(0, events);
let now = 0;

/** Has every method, and none does anything. */
function Inert() {
  return new Proxy({}, { get: () => nothing });
}

/** @param {(entries: object[]) => void} report */
function IntersectionObserver(report) {
  const observe = (target) =>
    setTimeout(report, 0, [{ target, isIntersecting: !target.closest("[hidden]") }]);
  return { observe, disconnect: nothing };
}

/** @param {string} textContent @param {string} value */
function Option(textContent, value) {
  return Object.assign(document.createElement("option"), { textContent, value });
}

const classes = Object.entries(linkedom).filter(([name]) =>
  /^(Node|DOMParser)|Element$/.test(name),
);
Object.assign(globalThis, Object.fromEntries(classes), {
  window: globalThis,
  top: globalThis,
  frameElement: null,
  document,
  CSS: { escape: String },
  location: new URL(address),
  history: { replaceState: nothing, pushState: nothing },
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  matchMedia: () => ({ matches: false, addEventListener: nothing }),
  getComputedStyle: () => ({ getPropertyValue: () => "" }),
  // Frames come at once, each a sixtieth of a second after the last.
  requestAnimationFrame(tick) {
    now += 1000 / 60;
    return setImmediate(tick, now);
  },
  cancelAnimationFrame: clearImmediate,
  Path2D: Inert,
  UIEvent: Inert,
  KeyboardEvent: Inert,
  ResizeObserver: Inert,
  MutationObserver: Inert,
  IntersectionObserver,
  Option,
});
// No term is marked for the glossary.
Object.assign(document, {
  readyState: "complete",
  createTreeWalker: () => ({ nextNode: nothing }),
});
// What the pages use, and linkedom lacks.
for (const [name, tags] of Object.entries({ tBodies: "tbody", cells: "td, th" }))
  Object.defineProperty(linkedom.Element.prototype, name, {
    get() {
      return this.querySelectorAll(tags);
    },
  });
for (const kind of [linkedom.HTMLSelectElement, linkedom.HTMLOptionElement])
  Object.defineProperty(kind.prototype, "value", { value: "", writable: true });
linkedom.HTMLCanvasElement.prototype.getContext = () => new Inert();

// Drawing may meet a gap in this stand-in. The asking goes on, and the engine answers what is missed.
process.on("uncaughtException", console.error);

const main = document.querySelector('script[src$="main.js"]').getAttribute("src");
const { settled } = await load(process.cwd(), dirname(main), "../../shared/state/activity.js");
await load(process.cwd(), main).catch(console.error);
await settled();
// Train's race is shipped whole.
const play = location.search ? null : document.getElementById("play");
play?.click();
while (play?.classList.contains("playing")) await settled();
for (const frame of document.querySelectorAll("iframe"))
  parentPort.postMessage({ framed: String(frame.getAttribute("src")) });
process.exit();
