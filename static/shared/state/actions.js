// Which action of the user a change belongs to, so that one action is one step to undo.
//
// A press of a pointer or a key is one action until it is let go, and so is a spell of typing in a
// text box, which a paste begins anew. A change that comes later by itself, such as a frame of
// playback or the end of an upload, belongs to the action that last operated a control.

const OPERATING = [
  "click",
  "input",
  "change",
  "submit",
  "drop",
  "paste",
  "hashchange",
  "set-state",
];

/** The action of changes that a page makes while it opens. */
export const OPENING = "opening";

let presses = 0;
let spells = 0;
let isPressed = false;
let latest = OPENING;

/** Whether a pointer or a key is held down, as in a drag. */
export const isHolding = () => isPressed;

/** @param {Event} event */
function actionOf({ target }) {
  if (target instanceof HTMLTextAreaElement) return `typing ${spells}`;
  // One press can both finish a typed field and work another control.
  const isField = target instanceof HTMLInputElement && target.type === "text";
  return `${isField ? "entry" : "press"} ${presses}`;
}

/** Names the action behind a change that is being made now. */
export function currentAction() {
  if (window.event instanceof UIEvent) latest = actionOf(window.event);
  return latest;
}

export function endSpell() {
  spells += 1;
}

export function followActions() {
  /** @param {string[]} types @param {(event: Event) => void} listener */
  function on(types, listener) {
    for (const type of types) addEventListener(type, listener, { capture: true });
  }
  on(["pointerdown", "keydown"], (event) => {
    if (!(event instanceof KeyboardEvent && event.repeat)) presses += 1;
    isPressed = true;
  });
  on(["pointerup", "pointercancel", "keyup"], () => {
    const ended = presses;
    // The click and the change that follow a release still belong to the press.
    setTimeout(() => {
      if (presses === ended) isPressed = false;
    });
  });
  // A file dialog or another window takes the release with it.
  addEventListener("blur", () => {
    isPressed = false;
  });
  on(["focusin", "paste"], endSpell);
  on(OPERATING, (event) => {
    if (!isPressed) presses += 1;
    latest = actionOf(event);
  });
}
