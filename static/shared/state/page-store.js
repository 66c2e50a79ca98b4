// A page's store, whose state lives in the address's fragment.

import { isSiteKept, openInNewestVersion } from "../net/updates.js";
import { t } from "../ui/i18n.js";
import { complain, dismiss } from "../ui/notices.js";
import { busyWith, pause } from "./activity.js";
import { LINK_VERSION } from "./schema.js";
import { Store, toFragment } from "./store.js";

/** @import { Migrations, State, Table } from "./store.js" */

// Safari refuses more than 100 address changes in 30 seconds.
const ADDRESS_MILLISECONDS = 320;
// Browsers refuse addresses not much longer than this.
const LONGEST_FRAGMENT = 1_000_000;

/** @template {State} [S=State] @extends {Store<S>} */
export class PageStore extends Store {
  #isAddressResting = false;
  #isAddressStale = false;
  #migrations;

  /** @param {Table} table @param {Migrations} [migrations] */
  constructor(table, migrations = {}) {
    super(table);
    this.#migrations = migrations;
    this.state = { ...this.state, ...this.#read(location.hash || toFragment({})) };
    // A page that asks the server nothing settles too.
    busyWith(pause(0));
    // A damaged link stays in the address until something changes.
    let isOpen = false;
    this.watch(null, () => isOpen && this.#writeAddress());
    isOpen = true;
    addEventListener("hashchange", () => {
      this.open(location.hash || toFragment({}));
      this.#writeAddress();
    });
  }

  /** Anything but a sound fragment of this page's link changes nothing.
   * @param {string} fragment @param {State} [beneath] values that the fragment may override */
  open(fragment, beneath = {}) {
    const values = this.#read(fragment, beneath);
    if (values) this.replace(values);
  }

  /** @returns {string} */
  fragment() {
    const changed = this.changed();
    return Object.keys(changed).length ? toFragment(changed) : "";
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
      const text = t(
        "This link or file is damaged, or is for another page or a newer version. Nothing was changed.",
      );
      const refuse = () => complain("link", text);
      if (fragment === location.hash && isSiteKept()) openInNewestVersion(refuse);
      else refuse();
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
