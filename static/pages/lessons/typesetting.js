// A lesson's texts as nodes: formulas become MathML, and all else stays text.

import { mathml } from "../../shared/ui/dom.js";
import { percent, plain } from "../../shared/ui/numbers.js";

/** @param {unknown} value */
export const spelled = (value) => (typeof value === "number" ? plain(value) : String(value));

/** {name} is a value from the engine, and {name%} the same as a percentage. @param {string} text @param {Record<string, any>} values */
const filled = (text, values) =>
  text.replace(/\{(\w+)(%?)\}/g, (whole, name, asPercent) => {
    if (!Object.hasOwn(values, name)) return whole;
    return asPercent ? percent(values[name]) : spelled(values[name]);
  });

/** @param {import("./course.js").Lesson} lesson @param {string} text @param {Record<string, any>} [values] */
export function typeset(lesson, text, values = {}) {
  /** @param {import("./course.js").Part} part @returns {Node | string} */
  function nodeOf(part) {
    if (typeof part === "string") return filled(part, values);
    const [tag, attributes, ...children] = part;
    return mathml(tag, attributes, ...children.map(nodeOf));
  }
  return (Object.hasOwn(lesson.typeset, text) ? lesson.typeset[text] : [text]).map(nodeOf);
}
