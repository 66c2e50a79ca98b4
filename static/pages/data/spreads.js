// Each column's distribution by class, as a small picture in the table of columns.

import { classColor } from "../../shared/chart/classes.js";
import { classNames } from "../../shared/state/dataset.js";
import { html, svg } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { percent, plain, shortened, whole } from "../../shared/ui/numbers.js";

/** @import { Api } from "../../figures/parts/judge.js" */

/** Shares of the class, so that a rare class shows as well as any. @param {number[]} counts */
function sharesOf(counts) {
  const total = counts.reduce((a, b) => a + b) || 1;
  return counts.map((count) => count / total);
}

/** Histograms lie over each other, and a category's bars side by side.
 * @param {number[][]} shares [class][bin] @param {boolean} isNumber */
function picture(shares, isNumber) {
  const top = Math.max(...shares.flat()) || 1;
  const width = 0.7 / shares.length;
  const box = svg("svg", { viewBox: `0 0 ${shares[0].length} 1`, preserveAspectRatio: "none" });
  for (const [at, row] of shares.entries()) {
    const steps = row.map((share, bin) => {
      const y = (1 - share / top).toFixed(3);
      return isNumber ? `V${y}h1` : `M${bin + 0.15 + at * width} 1V${y}h${0.85 * width}V1`;
    });
    const d = isNumber ? `M0 1${steps.join("")}V1` : steps.join("");
    box.append(svg("path", { d, color: `var(--${classColor(at)})` }));
  }
  return box;
}

/** An end bar may hold values beyond the axis. @param {number[]} edges @param {number[]} extremes */
const endsOf = (edges, [least, most]) => [
  least < edges[0] ? `≤ ${plain(edges[0], 4)}` : plain(least, 4),
  most > edges[edges.length - 1] ? `≥ ${plain(edges[edges.length - 1], 4)}` : plain(most, 4),
];

/** @param {Api["Distributions"] | null} distributions @param {string} column */
export function spreadCell(distributions, column) {
  if (!distributions || !Object.hasOwn(distributions.columns, column)) return html("td");
  const { counts, levels, edges, medians, extremes } = distributions.columns[column];
  const shares = counts.map(sharesOf);
  const marks =
    edges && extremes
      ? endsOf(edges, extremes)
      : counts[0].map((_, at) => levels?.[at] ?? t("the rest"));
  const words = classNames(distributions.classes).map((name, at) => {
    const parts = medians
      ? [medians[at] === null ? t("missing") : t("median {value}", { value: plain(medians[at]) })]
      : marks.map((level, bin) => `${shortened(level, 30)} ${percent(shares[at][bin], 0)}`);
    return `${shortened(name, 30)}: ${parts.join(", ")}`;
  });
  const title = words.join("\n");
  const kind = edges ? "by-class numbers" : "by-class";
  return html(
    "td",
    {},
    html(
      "div",
      { class: kind, role: "img", "aria-label": words.join("; "), title, "data-unmarked": "" },
      picture(shares, Boolean(edges)),
      html("div", {}, ...marks.map((mark) => html("span", {}, mark))),
    ),
  );
}

/** @param {Api["Distributions"] | null} distributions @returns {HTMLElement[]} */
export const classKey = (distributions) =>
  classNames(distributions?.classes ?? []).map((name, at) =>
    html(
      "span",
      { style: `--tone: var(--${classColor(at)})` },
      `${shortened(name, 24)} (${whole(distributions?.rows[at] ?? 0)})`,
    ),
  );
