// Talking to the server.

import { busyWith, pause } from "../state/activity.js";
import { SETTINGS } from "../state/settings.js";
import { t } from "../ui/i18n.js";
import { complain, dismiss } from "../ui/notices.js";
import { toJson } from "../ui/numbers.js";
import { send } from "./transport.js";

// The wait is random, so that a whole classroom does not ask again at the same moment.
const retryMilliseconds = () => 1000 + 2000 * Math.random();
const NON_FINITE = new Set(["Infinity", "-Infinity", "NaN"]);
// These hold users' words, where "NaN" is a name and not a number.
const TEXT_FIELDS = new Set(
  "cells classes columns features label model name positive preview symbols".split(" "),
);

/** The server refused a request; the message is ready to show. */
export class Refusal extends Error {
  /** @param {{loc: (string | number)[], msg: string, type: string}} detail */
  constructor({ loc, msg, type }) {
    super(msg);
    this.location = loc;
    this.type = type;
  }
}

/** @param {any} value @returns {any} */
function reviveNumbers(value) {
  if (typeof value === "string") return NON_FINITE.has(value) ? Number(value) : value;
  if (Array.isArray(value)) return value.map(reviveNumbers);
  for (const key of value && typeof value === "object" ? Object.keys(value) : []) {
    if (!TEXT_FIELDS.has(key)) value[key] = reviveNumbers(value[key]);
  }
  return value;
}

/** @typedef {import("./transport.js").Reply} Reply */

/** @param {Reply} reply @returns {Reply} the same, unless it is a refusal */
function accepted(reply) {
  const { status, text } = reply;
  if (status < 400) return reply;
  // A proxy in front of the server may answer in HTML.
  const detail = text.startsWith('{"detail"') ? JSON.parse(text).detail[0] : null;
  const msg = t("The server answered with error {status}.", { status });
  throw new Refusal(detail ?? { loc: [], type: "http", msg });
}

/** @param {string} text @returns {any} */
export const readJson = (text) => (text ? reviveNumbers(JSON.parse(text)) : null);

/**
 * Requests here are safe to repeat, so a lost or busy server is simply asked again.
 * @param {import("./transport.js").Call} call @returns {Promise<Reply>}
 */
async function insist(call) {
  const headers = { "Accept-Language": document.documentElement.lang, ...call.headers };
  for (;;) {
    const reply = await send({ ...call, headers });
    if (!reply && call.body instanceof FormData) {
      // A folder, or a file that has changed on disk, fails like this every time.
      const msg = t("The file could not be sent. Check the connection, and choose it again.");
      throw new Refusal({ loc: [], type: "not_sent", msg });
    }
    const isFromProxy = reply && [502, 504].includes(reply.status) && !reply.text.startsWith("{");
    if (reply && !isFromProxy && reply.status !== 503) {
      dismiss("server");
      return accepted(reply);
    }
    complain(
      "server",
      reply?.status === 503
        ? t("The server is busy. The page will go on by itself.")
        : t("The server cannot be reached. The page will go on by itself when it is back."),
    );
    await pause(retryMilliseconds());
  }
}

/**
 * @param {string} method @param {string} path @param {unknown} [body]
 * @param {Record<string, string>} [extraHeaders] @returns {Promise<string>}
 */
export async function requestText(method, path, body, extraHeaders) {
  const headers = { "Content-Type": "application/json", ...extraHeaders };
  const call = { method, path, headers, body: body === undefined ? null : toJson(body) };
  return (await busyWith(insist(call))).text;
}

/** @param {Parameters<typeof requestText>} given @returns {Promise<any>} */
export const request = async (...given) => readJson(await requestText(...given));

/**
 * Refuse a file here, because the server's refusal of one that is still being sent can look like
 * a lost connection. @param {Blob} file @param {number} mostBytes
 */
export function requireSizeWithin(file, mostBytes) {
  if (file.size <= mostBytes) return;
  const msg = t("This file is larger than the limit of {limit} MB. Choose a smaller one.", {
    limit: mostBytes / 1e6,
  });
  throw new Refusal({ loc: [], type: "too_large", msg });
}

/**
 * Send files.
 * @param {string} path @param {Record<string, string | Blob>} fields
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Reply>}
 */
export async function sendForm(path, fields, onProgress) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value instanceof Blob) requireSizeWithin(value, SETTINGS.limits.uploadBytes);
    form.append(name, value);
  }
  return busyWith(insist({ method: "POST", path, headers: {}, body: form, onProgress }));
}

/** The API's paths, which `npm run types` writes. @typedef {import("#api").paths} Paths */
/** @typedef {{[P in keyof Paths]: P extends `/api/v1/${infer Path}` ? Path : never}[keyof Paths]} Path */
/** @template {Path} P @typedef {Paths[`/api/v1/${P}`]["post"]} Post */
/** @template Message @typedef {Message extends {content: {"application/json": infer Json}} ? Json : never} JsonOf */
/** @template {Path} P @typedef {Post<P> extends {requestBody: infer Body} ? JsonOf<Body> : never} BodyOf */
/** @template {Path} P @typedef {Post<P> extends {responses: {200: infer Ok}} ? JsonOf<Ok> : never} ReplyOf */

/** @type {Map<string, Promise<string>>} */
const underWay = new Map();

/**
 * Figures on one store often ask the same at once, so equal requests share one journey.
 * @template {Path} P @param {P} path @param {BodyOf<P>} body @returns {Promise<ReplyOf<P>>}
 */
export async function post(path, body) {
  const key = path + toJson(body);
  const text =
    underWay.get(key) ?? requestText("POST", path, body).finally(() => underWay.delete(key));
  underWay.set(key, text);
  return readJson(await text);
}

/**
 * Wrap a task so that one runs at a time, and the newest call always gets its turn.
 * To show the engine's reply to the state, use a View instead.
 * @param {(isStale: () => boolean) => Promise<void>} task reads the current state when it starts
 * @param {(refusal: Refusal | null) => void} [report] told how each run ended; a notice by default
 * @returns {() => Promise<void>}
 */
export function newest(task, report) {
  const tell = report ?? ((refusal) => (refusal ? complain(task, refusal.message) : dismiss(task)));
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  async function drain() {
    try {
      while (isWanted) {
        isWanted = false;
        const refusal = await task(() => isWanted).then(() => null, onlyRefusal);
        if (!isWanted) tell(refusal);
      }
    } finally {
      running = null;
    }
  }
  return () => {
    isWanted = true;
    running ??= busyWith(drain());
    return running;
  };
}

/** For `catch`: returns a refusal, and throws any other error again. @param {unknown} error @returns {Refusal} */
export function onlyRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** A `post` that keeps its last answer, for views that often ask the same.
 * @template {Path} P @param {P} path @returns {(body: BodyOf<P>) => Promise<ReplyOf<P>>} */
export function remembering(path) {
  /** @type {{key: string, reply: ReplyOf<P>} | undefined} */
  let last;
  return async (body) => {
    const key = toJson(body);
    if (key !== last?.key) last = { key, reply: await post(path, body) };
    return last.reply;
  };
}

/** The address and the JSON of a request, each fit to stand between apostrophes. @param {string} path @param {unknown} body */
function quotable(path, body) {
  // With apostrophes and all but ASCII escaped, no name can end the quotes or be mangled.
  const json = toJson(body).replace(
    /[^ -&(-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return { url: new URL(`api/v1/${path}`, location.href).href.replaceAll("'", "%27"), json };
}

/** A shell command that sends this request. @param {string} path @param {unknown} body */
export function curlCommand(path, body) {
  const { url, json } = quotable(path, body);
  return `curl '${url}' -H 'Content-Type: application/json' -d '${json}'`;
}

/** The same as a Python program, since Windows' shells quote otherwise. @param {string} path @param {unknown} body */
export function pythonRequest(path, body) {
  const { url, json } = quotable(path, body);
  return `import json
from urllib.request import Request, urlopen

url = '${url}'
body = rb'${json}'
with urlopen(Request(url, body, {"Content-Type": "application/json"})) as response:
    reply = json.load(response)
${path === "train" ? 'print(reply["weights"], reply["bias"])' : "print(reply)"}
`;
}
