// The real page, in a frame beside the lesson.

import { fileOf, pageOf } from "../../shared/state/site.js";
import { toFragment } from "../../shared/state/store.js";
import { byId, html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { toJson } from "../../shared/ui/numbers.js";
import { queryWith } from "../../shared/ui/presenting.js";
import { hasReached } from "./judging.js";

/** @typedef {import("./course.js").State} State */

const RETRY_MILLISECONDS = 2000;

/** The lessons come as JSON, where an infinity is a word. @param {State} state */
const withInfinities = (state) =>
  Object.fromEntries(
    Object.entries(state).map(([key, value]) => [
      key,
      ["Infinity", "-Infinity"].includes(value) ? Number(value) : value,
    ]),
  );

export class Stage {
  #step;
  #address;
  #onGoal;
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** @type {Window | null} the frame's window, while the step's page is running in it */
  #page = null;
  /** @type {State | null} */
  #began = null;
  #isPointing = false;
  #isGoalWanted = false;
  #retryTimer = 0;

  /**
   * @param {import("./course.js").Step} step @param {State} state @param {AbortSignal} signal
   * @param {() => void} onGoal called while the page is in the goal's state
   */
  constructor(step, state, signal, onGoal) {
    this.#step = step;
    this.#onGoal = onGoal;
    const query = queryWith({
      embed: "1",
      hide: ["presets", "unfold", ...step.hide].join(),
      example: step.example,
    });
    this.#address = new URL(
      fileOf(step.page ?? "") + query + toFragment(withInfinities(state)),
      location.href,
    );
    byId("return").addEventListener("click", () => this.#open(), { signal });
    addEventListener("appearance", () => this.#send("apply-appearance"), { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#open();
  }

  /** Uncover the page, and ring the step's control. */
  point() {
    this.#isPointing = true;
    if (this.#frame) this.#frame.inert = false;
    if (this.#page) this.#send("point-at", this.#step.control);
  }

  setGoal() {
    this.#isGoalWanted = !this.#page;
    if (this.#page) this.#send("set-state", toJson(this.#step.goal));
    else this.#open();
  }

  /** @param {string} type @param {string} [detail] */
  #send(type, detail) {
    // The browser's own error page has no document that can be reached.
    this.#frame?.contentDocument?.defaultView?.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #close() {
    clearTimeout(this.#retryTimer);
    this.#frame?.remove();
    this.#page = null;
    byId("return").hidden = true;
  }

  #open() {
    this.#close();
    this.#frame = html("iframe", {
      src: this.#address,
      inert: this.#step.covered && !this.#isPointing,
      title: t("The page to try it on"),
      onload: () => this.#connect(),
    });
    byId("stage").append(this.#frame);
  }

  /** Each load brings a new window: the step's page, one that a link led to, or a failure. */
  #connect() {
    const loaded = this.#frame?.contentDocument?.defaultView;
    const isElsewhere = !!loaded && pageOf(loaded.location.pathname) !== this.#step.page;
    byId("return").hidden = !isElsewhere;
    this.#page = null;
    if (isElsewhere) return;
    loaded?.addEventListener("state", (event) => {
      const state = /** @type {CustomEvent<State>} */ (event).detail;
      this.#page = loaded;
      this.#began ??= state;
      if (this.#step.goal && hasReached(this.#step.goal, this.#began, state)) this.#onGoal();
    });
    // A page that is running answers this at once, with its state.
    this.#send("point-at", this.#isPointing ? this.#step.control : "");
    if (!this.#page) this.#retryTimer = setTimeout(() => this.#open(), RETRY_MILLISECONDS);
    else if (this.#isGoalWanted) this.setGoal();
  }
}
