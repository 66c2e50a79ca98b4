// What a page hands down to the pages that it frames, so that they share one memory and one engine.

// With this file's address in it, only the same copy of logitlab knows the key.
const KEY = Symbol.for(import.meta.url);

/** @type {Map<string, unknown> | undefined} */
const outer = frameElement ? Reflect.get(parent, KEY) : undefined;
// A copy, because what a frame adds would end with the frame.
const things = new Map(outer);
Reflect.set(window, KEY, things);

export const HAS_OUTER_PAGE = Boolean(outer);

/** The outer page's, or else a new one. @template T @param {string} name @param {() => T} create @returns {T} */
export function inherit(name, create) {
  if (!things.has(name)) things.set(name, create());
  return /** @type {T} */ (things.get(name));
}
