// A page's state, which lives in the address's fragment.
// Every change can be undone, and actions.js decides which changes make one step.

import { t } from "../ui/i18n.js";
import { complain, dismiss } from "../ui/notices.js";
import { toJson } from "../ui/numbers.js";
import { currentAction, followActions, OPENING } from "./actions.js";
import { busyWith, pause } from "./activity.js";
import { UndoHistory } from "./history.js";
import { LINK_VERSION } from "./schema.js";

// Safari refuses more than 100 address changes in 30 seconds.
const ADDRESS_MILLISECONDS = 320;
// Browsers refuse addresses not much longer than this.
const LONGEST_FRAGMENT = 1_000_000;

/** @typedef {Record<string, [initial: any, check: import("./schema.js").Check]>} Table */
/** @typedef {Record<string, any>} State */
/** @typedef {(state: State) => State} Migration what an older link meant by the keys that it left out */
/** @typedef {Record<string, Migration>} Migrations by the version of the link */

/** Strings go as they are, and all else as JSON. @param {State} values @returns {string} */
export function toFragment(values) {
  const pairs = Object.entries(values).map(([key, value]) => {
    const written = typeof value === "string" ? value.toWellFormed() : toJson(value);
    return `&${key}=${encodeURIComponent(written).replaceAll("%2C", ",")}`;
  });
  return `#v=${LINK_VERSION}${pairs.join("")}`;
}

/** @param {any} a @param {any} b */
function isEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || a.length !== b.length) return false;
  return toJson(a) === toJson(b);
}

/** A field that is being typed in shows no new values, so finish it first. */
function leaveField() {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.matches("[type=text], textarea")) field.blur();
}

export class Store {
  /** @type {{keys: string[] | null, listener: (state: State) => void}[]} */
  #watchers = [];
  /** @type {(() => void)[]} */
  #jumpListeners = [];
  /** @type {UndoHistory<State>} */
  #history = new UndoHistory((a, b) => Object.keys(a).every((key) => isEqual(a[key], b[key])));
  #isAddressResting = false;
  #isAddressStale = false;
  #migrations;

  /** @param {Table} table each key's default and check @param {Migrations} [migrations] */
  constructor(table, migrations = {}) {
    this.#migrations = migrations;
    this.table = table;
    this.defaults = Object.fromEntries(Object.entries(table).map(([key, [value]]) => [key, value]));
    /** @type {State} */
    this.state = { ...this.defaults, ...this.#read(location.hash || toFragment({})) };
    followActions();
    // A page that asks the server nothing settles too.
    busyWith(pause(0));
    addEventListener("hashchange", () => {
      this.open(location.hash || toFragment({}));
      this.#writeAddress();
    });
  }

  /** Call `listener` now and whenever one of `keys` (null: any) changes.
   * @param {string[] | null} keys @param {(state: State) => void} listener */
  watch(keys, listener) {
    this.#watchers.push({ keys, listener });
    listener(this.state);
  }

  /** Call `listener` just before an undo, a redo or a `replace`: the moment to stop a playback.
   * @param {() => void} listener */
  onJump(listener) {
    this.#jumpListeners.push(listener);
  }

  /** @param {State} changes */
  set(changes) {
    const changed = Object.entries(changes).filter(([key, value]) => !this.#holds(key, value));
    if (changed.length === 0) return;
    const next = { ...this.state, ...Object.fromEntries(changed) };
    const action = currentAction();
    if (action !== OPENING) this.#history.record(this.state, next, action);
    this.#become(next);
  }

  /** Start again from the defaults. @param {State} values */
  replace(values) {
    leaveField();
    this.#announceJump();
    this.set({ ...this.defaults, ...values });
  }

  /** Anything but a sound fragment of this page's link changes nothing.
   * @param {string} fragment @param {State} [beneath] values that the fragment may override */
  open(fragment, beneath = {}) {
    const values = this.#read(fragment, beneath);
    if (values) this.replace(values);
  }

  get canUndo() {
    return this.#history.past.length > 0;
  }

  get canRedo() {
    return this.#history.future.length > 0;
  }

  undo() {
    if (!this.canUndo) return;
    this.#announceJump();
    this.#become(this.#history.undo(this.state));
  }

  redo() {
    if (!this.canRedo) return;
    this.#announceJump();
    this.#become(this.#history.redo(this.state));
  }

  #announceJump() {
    for (const listener of this.#jumpListeners) listener();
  }

  /** @param {State} next */
  #become(next) {
    const changed = Object.keys(next).filter((key) => next[key] !== this.state[key]);
    this.state = next;
    for (const { keys, listener } of this.#watchers) {
      if (!keys || keys.some((key) => changed.includes(key))) listener(this.state);
    }
    this.#writeAddress();
  }

  /** Whether the state is the defaults with just these values. @param {State} values @param {string[]} ignored */
  matches(values, ignored) {
    return Object.entries({ ...this.defaults, ...values }).every(
      ([key, value]) => ignored.includes(key) || this.#holds(key, value),
    );
  }

  /** @returns {string} */
  fragment() {
    const own = Object.entries(this.state).filter(([key]) => !this.#holds(key, this.defaults[key]));
    return own.length ? toFragment(Object.fromEntries(own)) : "";
  }

  /** @param {string} key @param {any} value */
  #holds(key, value) {
    return isEqual(this.state[key], value);
  }

  /** @param {string} fragment @param {State} [beneath] @returns {State | null} null if it is damaged */
  #read(fragment, beneath = {}) {
    dismiss("link");
    const { v: version, ...given } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
    try {
      if (!["1", "2", LINK_VERSION].includes(version)) throw new RangeError(version);
      const own = Object.fromEntries(
        Object.entries(given).map(([key, written]) => {
          const [initial, check] = this.table[key];
          return [key, check(typeof initial === "string" ? written : JSON.parse(written))];
        }),
      );
      const values = { ...beneath, ...own };
      return { ...this.#migrations[version]?.({ ...this.defaults, ...values }), ...values };
    } catch {
      complain(
        "link",
        t(
          "This link or file is damaged, or is for another page or a newer version. Nothing was changed.",
        ),
      );
      return null;
    }
  }

  #writeAddress() {
    this.#isAddressStale = this.#isAddressResting;
    if (this.#isAddressStale) return;
    const fragment = this.fragment();
    const kept = fragment.length <= LONGEST_FRAGMENT ? fragment : "";
    history.replaceState(null, "", location.pathname + location.search + kept);
    this.#isAddressResting = true;
    busyWith(pause(ADDRESS_MILLISECONDS)).then(() => {
      this.#isAddressResting = false;
      if (this.#isAddressStale) this.#writeAddress();
    });
  }
}
