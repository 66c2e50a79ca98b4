// A page's state, which lives in the address's fragment.

import { t } from "../ui/i18n.js";
import { complain, dismiss } from "../ui/notices.js";
import { toJson } from "../ui/numbers.js";

// Links leave defaults out, so changing a default or a key needs a new version and a migration.
const LINK_VERSION = "2";
// Safari refuses more than 100 address changes in 30 seconds.
const ADDRESS_MILLISECONDS = 320;
// Browsers refuse addresses not much longer than this.
const LONGEST_FRAGMENT = 1_000_000;

/** @typedef {Record<string, [initial: any, check: import("./schema.js").Check]>} Table */
/** @typedef {Record<string, any>} State */
/** @typedef {(state: State) => State} Migration what a link of version 1 meant by the keys that it left out */

/** Strings go as they are, and all else as JSON. @param {State} values @returns {string} */
export function toFragment(values) {
  const pairs = Object.entries(values).map(([key, value]) => {
    const written = typeof value === "string" ? value.toWellFormed() : toJson(value);
    return `&${key}=${encodeURIComponent(written).replaceAll("%2C", ",")}`;
  });
  return `#v=${LINK_VERSION}${pairs.join("")}`;
}

export class Store {
  /** @type {{keys: string[] | null, listener: (state: State) => void}[]} */
  #watchers = [];
  #addressTimer = 0;
  #isAddressStale = false;
  #migrate;

  /** @param {Table} table each key's default and check @param {Migration} [migrate] */
  constructor(table, migrate = () => ({})) {
    this.#migrate = migrate;
    this.table = table;
    this.defaults = Object.fromEntries(Object.entries(table).map(([key, [value]]) => [key, value]));
    /** @type {State} */
    this.state = { ...this.defaults, ...this.#read(location.hash) };
    addEventListener("hashchange", () => this.open(location.hash));
  }

  /** Call `listener` now and whenever one of `keys` (null: any) changes.
   * @param {string[] | null} keys @param {(state: State) => void} listener */
  watch(keys, listener) {
    this.#watchers.push({ keys, listener });
    listener(this.state);
  }

  /** @param {State} changes */
  set(changes) {
    const changed = Object.keys(changes).filter((key) => !this.#holds(key, changes[key]));
    if (changed.length === 0) return;
    this.state = {
      ...this.state,
      ...Object.fromEntries(changed.map((key) => [key, changes[key]])),
    };
    for (const { keys, listener } of this.#watchers) {
      if (!keys || keys.some((key) => changed.includes(key))) listener(this.state);
    }
    this.#writeAddress();
  }

  /** Start again from the defaults. @param {State} values */
  replace(values) {
    // Take the focus away first: a field that is being typed in does not show new values.
    if (document.activeElement?.matches("[type=text], textarea")) document.activeElement.blur();
    this.set({ ...this.defaults, ...values });
  }

  /** @param {string} fragment @param {State} [beneath] values that the fragment may override */
  open(fragment, beneath = {}) {
    this.replace(this.#read(fragment, beneath));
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
    const held = this.state[key];
    if (held === value) return true;
    if (!held || !value || typeof held !== "object" || held.length !== value.length) return false;
    return toJson(held) === toJson(value);
  }

  /** @param {string} fragment @param {State} [beneath] @returns {State} */
  #read(fragment, beneath = {}) {
    dismiss("link");
    const { v: version, ...given } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
    try {
      if (fragment.length > 1 && !["1", LINK_VERSION].includes(version))
        throw new RangeError(version);
      const own = Object.fromEntries(
        Object.entries(given).map(([key, written]) => {
          const [initial, check] = this.table[key];
          return [key, check(typeof initial === "string" ? written : JSON.parse(written))];
        }),
      );
      const values = { ...beneath, ...own };
      if (version !== "1") return values;
      return { ...this.#migrate({ ...this.defaults, ...values }), ...values };
    } catch {
      complain(
        "link",
        t("This link is damaged or from a newer version, so the page opened with its defaults."),
      );
      return beneath;
    }
  }

  #writeAddress() {
    this.#isAddressStale = this.#addressTimer !== 0;
    if (this.#isAddressStale) return;
    const fragment = this.fragment();
    const kept = fragment.length <= LONGEST_FRAGMENT ? fragment : "";
    history.replaceState(null, "", location.pathname + location.search + kept);
    this.#addressTimer = setTimeout(() => {
      this.#addressTimer = 0;
      if (this.#isAddressStale) this.#writeAddress();
    }, ADDRESS_MILLISECONDS);
  }
}
