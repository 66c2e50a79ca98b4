// The state of a page, or of a figure that stands alone. All the stores on a page share one history:
// every change can be undone, and actions.js decides which changes make one step.

import { toJson } from "../ui/numbers.js";
import { currentAction, followActions, OPENING } from "./actions.js";
import { Announcer } from "./announcer.js";
import { UndoHistory } from "./history.js";
import { LINK_VERSION } from "./schema.js";

/** @typedef {Record<string, [initial: unknown, check: import("./schema.js").Check]>} Table */
/** @typedef {Record<string, any>} State */
/** @template {Table} T @typedef {{[K in keyof T]: ReturnType<T[K][1]>}} StateOf */
/** @template {Table} T @typedef {Store<StateOf<T>>} StoreOf */
/** @typedef {Map<Store, State>} Snapshot */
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

/** @template {State} [S=State] */
export class Store {
  /** @type {Store[]} */
  static #all = [];
  /** @type {UndoHistory<Snapshot>} */
  static history = new UndoHistory((before, after) =>
    [...after].every(([store, state]) =>
      Object.entries(store.#stateIn(before)).every(([key, value]) => isEqual(value, state[key])),
    ),
  );
  /** Tells of a change to any store. */
  static changes = new Announcer();

  /** @returns {Snapshot} */
  static #snapshot = () => new Map(Store.#all.map((store) => [store, store.state]));

  /** @param {"undo" | "redo"} command */
  static travel(command) {
    if (Store.history[command === "undo" ? "past" : "future"].length === 0) return;
    for (const store of Store.#all) store.#announceJump();
    const snapshot = Store.history[command](Store.#snapshot());
    if (snapshot) for (const store of Store.#all) store.#become(store.#stateIn(snapshot));
  }

  /** @type {{keys: string[] | null, listener: (state: any) => void}[]} */
  #watchers = [];
  /** @type {(() => void)[]} */
  #jumpListeners = [];
  /** @type {State} */
  #first;

  /** @param {Table} table each key's default and check @param {State} [values] to start with */
  constructor(table, values = {}) {
    this.table = table;
    /** @type {State} */
    this.defaults = Object.fromEntries(Object.entries(table).map(([key, [value]]) => [key, value]));
    const checked = Object.entries(values).map(([key, value]) => [key, table[key][1](value)]);
    this.#first = { ...this.defaults, ...Object.fromEntries(checked) };
    this.state = /** @type {S} */ (this.#first);
    if (Store.#all.push(this) === 1) followActions();
  }

  /** Call `listener` now and whenever one of `keys` (null: any) changes.
   * @param {string[] | null} keys @param {(state: S) => void} listener */
  watch(keys, listener) {
    this.#watchers.push({ keys, listener });
    listener(this.state);
  }

  /** Call `listener` just before an undo, a redo or a `replace`: the moment to stop a playback.
   * @param {() => void} listener */
  onJump(listener) {
    this.#jumpListeners.push(listener);
  }

  /** @param {Partial<S>} changes */
  set(changes) {
    const changed = Object.entries(changes).filter(([key, value]) => !this.#holds(key, value));
    if (changed.length === 0) return;
    const next = { ...this.state, ...Object.fromEntries(changed) };
    const action = currentAction();
    const before = Store.#snapshot();
    if (action !== OPENING) Store.history.record(before, new Map(before).set(this, next), action);
    this.#become(next);
  }

  /** Start again from the defaults. @param {State} values */
  replace(values) {
    leaveField();
    this.#announceJump();
    this.set(/** @type {S} */ ({ ...this.defaults, ...values }));
  }

  /** A figure may have been loaded since the snapshot. @param {Snapshot} snapshot */
  #stateIn(snapshot) {
    return snapshot.get(this) ?? this.#first;
  }

  #announceJump() {
    for (const listener of this.#jumpListeners) listener();
  }

  /** @param {State} next */
  #become(next) {
    const changed = Object.keys(next).filter((key) => next[key] !== this.state[key]);
    this.state = /** @type {S} */ (next);
    for (const { keys, listener } of this.#watchers) {
      if (changed.some((key) => !keys || keys.includes(key))) listener(this.state);
    }
    Store.changes.announce();
  }

  /** Whether the state is the defaults with just these values. @param {State} values @param {string[]} ignored */
  matches(values, ignored) {
    return Object.entries({ ...this.defaults, ...values }).every(
      ([key, value]) => ignored.includes(key) || this.#holds(key, value),
    );
  }

  /** The values that differ from the defaults. @returns {State} */
  changed() {
    const own = Object.entries(this.state).filter(([key]) => !this.#holds(key, this.defaults[key]));
    return Object.fromEntries(own);
  }

  /** @param {string} key @param {any} value */
  #holds(key, value) {
    return isEqual(this.state[key], value);
  }
}
