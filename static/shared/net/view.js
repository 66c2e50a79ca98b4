// A view is a function of the state, and of the engine's reply to that very state:
//
//   new View(store, {
//     within: element,
//     keys: ["logit"],
//     ask: ({ logit }) => post("sigmoid", { logits: [logit] }),
//     show: (reply, state) => setText(output, precise(reply.probabilities[0])),
//   });
//
// `ask` only asks, and `show` only shows; neither reads `store.state`. The View does the rest: it
// asks again when a key changes, drops a reply that the state has outrun, and dims the results while
// a reply is slow or refused. Only during a drag is an outrun reply still shown, with the state that
// it answers, so that the picture follows the hand.
//
// A chain of requests is one `ask` with several awaits. Wrap each link in `remembering`, so that
// only what has changed is asked again. A player's `ask` can return frames that it already has,
// which are then shown before the next paint. Whatever acts on a reply, such as a Save button, should
// check `isCurrent` or use `await view.current()`.

import { isHolding } from "../state/actions.js";
import { Announcer } from "../state/announcer.js";
import { complain, dismiss } from "../ui/notices.js";
import { markOutdated } from "../ui/outdated.js";
import { sightOf } from "../ui/sight.js";
import { newest, onlyRefusal } from "./api.js";

// Replies that come sooner than this never dim the page, so a drag or a playback does not flicker.
export const PATIENCE_MILLISECONDS = 350;

/** @typedef {import("../state/store.js").State} State */
/** @typedef {import("./api.js").Refusal} Refusal */

/**
 * @template Reply
 * @template {State} [S=State]
 * @typedef {object} ViewOptions
 * @property {string[]} [tabs] the values of `state.view` on which it is seen; all by default
 * @property {string[]} [keys] all that `ask` and `show` read, apart from `view`; all by default
 * @property {(state: S, isLate: () => boolean) => Reply | undefined | Promise<Reply | undefined>} ask one runs at a
 *   time; a long one may give up once `isLate()`, by returning undefined
 * @property {(reply: Reply, state: S) => void} show
 * @property {(refusal: Refusal | null, state: S) => void} [report] shows a refusal, and clears
 *   it when given null; a notice by default
 * @property {Element} [within] the element that it fills, for which it asks only while that is in
 *   view; the whole page by default
 * @property {(state: S) => void} [onOutdated] what is shown has just stopped being current
 */

/** Its `onChange` tells of each reply that has been shown.
 * @template Reply
 * @template {State} [S=State] */
export class View extends Announcer {
  /** What was last shown. @type {{reply: Reply, state: S} | null} */
  shown = null;
  /** Why the present state has no reply. @type {Refusal | null} */
  refusal = null;
  /** Whether `shown` belongs to the present state. */
  isCurrent = false;
  #store;
  #options;
  #isInView;
  #patience = 0;
  #load = newest((isLate) => this.#update(isLate));
  #loading = Promise.resolve();

  /** @param {import("../state/store.js").Store<S>} store @param {ViewOptions<Reply, S>} options */
  constructor(store, options) {
    super();
    this.#store = store;
    this.#options = options;
    const { within } = options;
    this.#isInView = within ? sightOf(within, this.refresh) : () => true;
    const keys = options.keys ? [...options.keys, "view"] : null;
    // Start a moment later, because the caller makes its charts after its views.
    queueMicrotask(() => store.watch(keys, this.refresh));
  }

  /** Ask again though the state is the same, as after a download. @returns {Promise<void>} */
  refresh = () => {
    if (this.isCurrent) {
      this.isCurrent = false;
      this.#options.onOutdated?.(this.#store.state);
    }
    this.#startWaiting();
    this.#loading = this.#load();
    return this.#loading;
  };

  /** Waits for the reply to the present state. @returns {Promise<Reply | null>} null if it is refused */
  async current() {
    await this.#loading;
    return this.isCurrent && this.shown ? this.shown.reply : null;
  }

  /** @param {() => boolean} isLate */
  async #update(isLate) {
    const { tabs, ask, show } = this.#options;
    const { state } = this.#store;
    if ((tabs && !tabs.includes(state.view)) || !this.#isInView())
      return this.#conclude(null, state);
    let reply;
    try {
      reply = await ask(state, isLate);
    } catch (error) {
      const refusal = onlyRefusal(error);
      if (!isLate()) this.#conclude(refusal, state);
      return;
    }
    if (isLate() && (reply === undefined || !isHolding())) return;
    this.shown = { reply: /** @type {Reply} */ (reply), state };
    this.isCurrent = !isLate();
    this.#conclude(null, state);
    if (isLate()) this.#startWaiting();
    show(this.shown.reply, state);
    this.announce();
  }

  #startWaiting() {
    const dim = () => markOutdated(this, "waiting", this.#options.within);
    this.#patience ||= setTimeout(dim, PATIENCE_MILLISECONDS);
  }

  /** @param {Refusal | null} refusal @param {S} state */
  #conclude(refusal, state) {
    const { report, within } = this.#options;
    clearTimeout(this.#patience);
    this.#patience = 0;
    markOutdated(this, refusal ? "refused" : null, within);
    // Views can share a place for their refusals, so each clears only its own.
    if (!refusal && !this.refusal) return;
    this.refusal = refusal;
    if (report) report(refusal, state);
    else if (refusal) complain(this, refusal.message);
    else dismiss(this);
  }
}
