// The scores with the threshold to drag, and the counts that follow from it.

import { html } from "../shared/ui/dom.js";
import * as scores from "./class-scores.js";
import * as confusion from "./confusion.js";

export { controls, page, table } from "./parts/judging.js";
export const parts = [...scores.parts, ...confusion.parts];

/** @type {import("./parts/judging.js").Draw} */
export function draw(element, store, options) {
  scores.draw(element, store, options);
  const counts = html("div", { class: "beneath" });
  element.append(counts);
  confusion.draw(counts, store, options);
}
