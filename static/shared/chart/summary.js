// A chart in words, for those who cannot see it.

import { t } from "../ui/i18n.js";
import { extent, plain } from "../ui/numbers.js";

const MAX_LABELS = 24;

/** @param {number[]} pair */
const point = (pair) => `(${pair.map((value) => plain(value, 3)).join(", ")})`;

/** @param {import("./chart.js").Line} line @returns {string} */
function lineInWords({ name, title = name ?? t("A line"), x, y }) {
  const drawn = x.flatMap((_, at) => (Number.isFinite(y[at]) ? [[x[at], y[at]]] : []));
  if (drawn.length === 0) return "";
  const heights = drawn.map(([, height]) => height);
  const [low, high] = extent(heights);
  if (low === high) return t("{name} is level at {y}.", { name: title, y: plain(low, 3) });
  return t("{name} runs from {first} to {last}, lowest at {low} and highest at {high}.", {
    name: title,
    first: point(drawn[0]),
    last: point(drawn[drawn.length - 1]),
    low: point(drawn[heights.indexOf(low)]),
    high: point(drawn[heights.indexOf(high)]),
  });
}

/** What the pen writes on the chart. @param {import("./chart.js").Chart} chart @returns {string[]} */
function labelsOn(chart) {
  /** @type {string[]} */
  const labels = [];
  const ignore = () => {};
  const text = (/** @type {string} */ label) => labels.push(label);
  if (chart.frame)
    chart.paintOn({ text, path: ignore, image: ignore, still: ignore, isSpoken: true });
  return labels.length > MAX_LABELS ? [...labels.slice(0, MAX_LABELS), "…"] : labels;
}

/** @param {import("./chart.js").Chart} chart @param {Record<string, any>} layout as the page gave it */
export function inWords(chart, { xaxis, yaxis }) {
  const { summary, lines } = chart.options;
  const labels = labelsOn(chart).join("; ");
  return [
    xaxis?.title && t("Across: {title}.", xaxis),
    yaxis?.title && t("Up: {title}.", yaxis),
    summary?.(),
    ...(lines?.() ?? []).map(lineInWords),
    labels && t("Marked: {labels}.", { labels }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {string} name @param {number[]} from @param {number[]} to */
export const pathInWords = (name, from, to) =>
  t("The path of {name} runs from {first} to {last}.", {
    name,
    first: point(from),
    last: point(to),
  });
