// The states that undo and redo go back to.

const MAX_STEPS = 1000;

/** @template State */
export class UndoHistory {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  /** The action that made the latest step, while it can still add to it. @type {string | null} */
  #action = null;
  #isSame;

  /** @param {(a: State, b: State) => boolean} isSame */
  constructor(isSame) {
    this.#isSame = isSame;
  }

  /** Changes in a row by one action make one step. @param {State} before @param {State} after @param {string} action */
  record(before, after, action) {
    this.future = [];
    if (action !== this.#action) {
      this.past = [...this.past.slice(1 - MAX_STEPS), before];
      this.#action = action;
    } else if (this.#isSame(this.past[this.past.length - 1], after)) {
      // A drag that is back where it began has left nothing to undo.
      this.past.pop();
      this.#action = null;
    }
  }

  /** @param {State} present @returns {State | undefined} */
  undo(present) {
    return this.#move(present, this.past, this.future);
  }

  /** @param {State} present @returns {State | undefined} */
  redo(present) {
    return this.#move(present, this.future, this.past);
  }

  /** @param {State} present @param {State[]} from @param {State[]} to */
  #move(present, from, to) {
    this.#action = null;
    if (from.length) to.push(present);
    return from.pop();
  }
}
