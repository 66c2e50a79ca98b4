// A site's engine, as the page sees it. The replies that a page opens with are shipped, and Python
// starts behind them. Any other call goes to a worker that all the site's pages share, so that it
// starts only once. Nobody can end that worker, so it gives up on long work, and the page then
// hands the call to a worker of its own, which Stop ends.

import { pause, settled } from "../state/activity.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { complain, dismiss, inform } from "../ui/notices.js";
import { Link, sharedLink } from "./engine-link.js";
import { shippedReply } from "./shipped.js";

const QUICK_MILLISECONDS = 4000;
const OFFER_STOP_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 5000;

/** @typedef {import("./transport.js").Reply} Reply */
/** @typedef {import("./engine-link.js").Outcome} Outcome */

const bar = html("progress", { max: 1, "aria-label": t("Starting the engine…") });
const shared = sharedLink(showStart);
const own = new Link(false);
/** What took long once is likely to again. @type {Set<string>} */
const slowPaths = new Set();
let longCalls = 0;
let offer = 0;
/** How far the start has come, once that is known. @type {number | null} */
let started = null;
let waitingCalls = 0;
let isStartShown = false;
let onStarted = () => {};

/** Until then, the line and the processor are needed for the first view and the engine.
 * @type {Promise<void>} */
export const hasStarted = new Promise((resolve) => {
  onStarted = resolve;
});

/** The start shows only while somebody is waiting for it. @param {number | null} share */
function showStart(share) {
  started = share;
  if (share === 1) onStarted();
  const isAwaited = share !== null && share < 1 && waitingCalls > 0;
  bar.setAttribute("value", String(share ?? 0));
  if (share === 1) dismiss("engine");
  else if (isAwaited && !isStartShown)
    inform("engine", t("Starting the engine. Only the first visit downloads it."), bar);
  isStartShown = isAwaited;
}

/** @param {object} call @returns {Promise<Outcome>} */
async function askBriefly(call) {
  waitingCalls += 1;
  showStart(started);
  const outcome = await shared.ask({ ...call, milliseconds: QUICK_MILLISECONDS });
  waitingCalls -= 1;
  return outcome;
}

function offerStop() {
  const stop = html("button", { type: "button", onclick: () => own.close("stopped") }, t("Stop"));
  inform("long work", t("This is taking a while. Your browser is still working on it."), stop);
}

/** @param {object} call @returns {Promise<Outcome>} */
async function askAtLength(call) {
  longCalls += 1;
  offer ||= setTimeout(offerStop, OFFER_STOP_MILLISECONDS);
  const outcome = await own.ask(call);
  longCalls -= 1;
  if (longCalls === 0) {
    clearTimeout(offer);
    offer = 0;
    dismiss("long work");
  }
  return outcome;
}

/** @param {number} status @param {string} type @param {string} msg @returns {Reply} */
function refusal(status, type, msg) {
  return { status, text: JSON.stringify({ detail: [{ loc: [], msg, type }] }), header: () => null };
}

/** @param {Outcome} outcome @returns {Reply} */
function replyOf({ trouble, status = 500, text = "", headers }) {
  switch (trouble) {
    case "stopped":
      return refusal(409, trouble, t("The work was stopped. Change something to go on."));
    case "unreadable":
      return refusal(422, "not_sent", t("The file could not be read. Choose it again."));
    case "unstored":
      return refusal(
        507,
        "store_full",
        t("This browser could not store the change. Delete a file, or let the site store data."),
      );
    case "crashed":
      return refusal(500, trouble, t("The engine ran out of memory or stopped. Try less data."));
    default:
      return { status, text, header: (name) => new Headers(headers).get(name) };
  }
}

/** @param {import("./transport.js").Call} call @returns {Promise<Reply>} */
export async function send({ method, path, headers, body, onProgress }) {
  const call = { method, path, headers, body: body instanceof FormData ? [...body] : body };
  onProgress?.(1);
  const shipped = await shippedReply(call);
  if (shipped) return replyOf(shipped);
  for (;;) {
    const outcome = await (slowPaths.has(path) ? askAtLength(call) : askBriefly(call));
    if (outcome.trouble === "slow") {
      slowPaths.add(path);
    } else if (outcome.trouble === "unstarted") {
      showStart(null);
      complain(
        "engine",
        t("The engine could not start. Check the connection, or reload the page."),
      );
      await pause(RETRY_MILLISECONDS);
    } else if (outcome.trouble !== "left") {
      if (outcome.trouble === "stopped") slowPaths.clear();
      return replyOf(outcome);
    }
  }
}

settled().then(() => shared.open());
// The shared worker may have ended while the browser kept this page for its Back button.
addEventListener("pageshow", ({ persisted }) => persisted && shared.close("left"));
