// A base for objects that tell a page's views when they have changed.

export class Announcer {
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {() => void} listener called whenever there is something new to show */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  announce() {
    for (const listener of this.#listeners) listener();
  }
}
