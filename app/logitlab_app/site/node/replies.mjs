// Opens each page in a thread of its own, answers what it asks, and writes that down.

import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { runPython } from "./python.mjs";

const engine = await runPython(`
from logitlab_app.site.engine_answers import Engine
Engine("/unused")`);
/** Pages ask much the same. @type {Map<string, string>} */
const known = new Map();

/** @param {string} call @returns {string} both as JSON */
function answer(call) {
  if (!known.has(call)) {
    const [status, headers, text] = engine.respond(call).toJs();
    known.set(call, JSON.stringify({ status, headers: JSON.parse(headers), text }));
  }
  return known.get(call);
}

/** Where each page's replies go, by its name. @type {Record<string, string>} */
const targets = JSON.parse(readFileSync("targets.json", "utf8"));
const asked = new Map(Object.values(targets).map((target) => [target, new Set()]));
const addresses = new Set(Object.keys(targets).map((name) => `https://site.invalid/${name}`));

// A lesson may frame a page in a state of its own, which then joins the addresses.
for (const address of addresses) {
  const name = new URL(address).pathname.slice(1);
  const [runtime, folder] = process.argv.slice(2);
  const workerData = { runtime, file: join(folder, name), address };
  const page = new Worker(new URL("./page.mjs", import.meta.url), { workerData });
  page.on("message", ({ call, port, framed }) => {
    if (framed) return void addresses.add(framed);
    asked.get(targets[name]).add(call);
    port.postMessage(JSON.parse(answer(call)));
  });
  await once(page, "exit").catch((error) => {
    throw new Error(`${name}: ${error.stack}`);
  });
}

for (const [target, calls] of asked) {
  // Most replies are the same in both languages. Sorted, so that building again gives the same files.
  const sorted = [...calls].sort();
  const replies = [...new Set(sorted.map(answer))].map(
    (outcome) =>
      `{"calls":[${sorted.filter((one) => answer(one) === outcome)}],"outcome":${outcome}}`,
  );
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, `[${replies}]`);
}
