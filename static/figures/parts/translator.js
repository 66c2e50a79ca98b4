// A text box, with what it becomes in the user's own code beneath it.

import { onlyRefusal } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { bind } from "../../shared/ui/controls.js";
import { html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { ownCodeOf } from "./source.js";

/** @typedef {(text: string, code: NonNullable<ReturnType<typeof ownCodeOf>>, names: string[], pasting: string) => Promise<string>} Translate */

/** @param {HTMLElement} element @param {import("../../shared/state/store.js").Store} store
 * @param {{key: string, slot: string, title: string, translate: Translate}} options */
export function drawTranslator(element, store, { key, slot, title, translate }) {
  const box = html("textarea", { "data-key": key, rows: 2, spellcheck: "false" });
  const output = html("p", { class: "bits", "data-slot": slot, tabindex: 0 });
  const label = html("label", { class: "stack" }, html("h2", {}, title), box);
  element.append(html("div", { class: "stack", "data-control": key }, label, output));
  store.watch(
    [key],
    bind(box, {
      get: () => store.state[key],
      set: (value) => store.set({ [key]: value }),
      check: store.table[key][1],
    }),
  );

  new View(store, {
    within: element,
    keys: [key, "outcomes", "pasting"],
    async ask({ [key]: text, outcomes, pasting }) {
      const code = ownCodeOf(outcomes);
      if (!text) return "";
      if (!code) return t("Type a word of 0s and 1s for each outcome in the table.");
      const names = outcomes.map((/** @type {string[]} */ [name]) => name);
      return translate(text, code, names, pasting).catch(
        (error) => (error instanceof RangeError ? error : onlyRefusal(error)).message,
      );
    },
    show: (text) => setText(output, text),
  });
}
