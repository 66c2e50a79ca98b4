// What a page's views listen to.

export class Announcer {
  #listeners = [];

  /** @param {() => void} listener called whenever there is something new to show */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  announce() {
    for (const listener of this.#listeners) listener();
  }
}
