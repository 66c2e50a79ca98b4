// Loading Plotly, and dressing its figures in the page's tokens.

import { IS_SITE } from "../state/site.js";
import { html } from "../ui/dom.js";
import { powerOfTen } from "../ui/numbers.js";
import { sized, stroked, token } from "./theme.js";

/** @type {Record<string, Promise<any>>} */
const loading = {};

/**
 * Plotly is large, so it loads when the first chart comes into view. It has no types here.
 * A site has its flat charts and its 3-D ones in two smaller bundles.
 */
export function loadPlotly(is3d = false) {
  const name = is3d && IS_SITE ? "plotly-3d" : "plotly";
  loading[name] ??= new Promise((resolve) => {
    const src = new URL(`../../vendor/${name}.js`, import.meta.url).href;
    const onload = () => resolve(Reflect.get(window, "Plotly"));
    const load = () =>
      document.head.append(html("script", { src, onload, onerror: () => setTimeout(load, 2000) }));
    load();
  });
  return loading[name];
}

export const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
  showAxisRangeEntryBoxes: false,
};

/** Plotly reads labels as markup; this keeps a user's text as text. @param {string} text */
export const asText = (text) =>
  text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("%{", "%&#123;");

/** @param {{title?: string, subtitle?: string} & Record<string, any>} axis the titles are plain text
 * @returns {Record<string, any>} Plotly's axis */
export function themedAxis({ title = "", subtitle = "", ...rest } = {}) {
  return {
    title: {
      text: [title, subtitle].filter(Boolean).map(asText).join("<br>"),
      standoff: sized(5),
      font: { size: sized(12) },
    },
    gridcolor: token("line"),
    zerolinecolor: token("edge"),
    linecolor: token("line"),
    exponentformat: "e",
    minexponent: 6,
    ticks: "",
    automargin: true,
    ...rest,
  };
}

/**
 * An axis with `showticklabels: false` shares its neighbour's numbers and title, unless it is alone.
 * @param {Record<string, any>} layout @param {boolean} hasLegend @param {boolean} isAlone
 */
export function themedLayout({ xaxis, yaxis, margin, ...rest }, hasLegend, isAlone) {
  const shown = (/** @type {Record<string, any>} */ axis) =>
    axis?.showticklabels === false && axis.title !== undefined
      ? { ...axis, ...(isAlone ? { showticklabels: true } : { title: "" }) }
      : axis;
  const font = { family: token("font"), size: sized(11.5), color: token("muted") };
  const margins = { l: 48, r: 10, t: hasLegend ? 24 : 8, b: 38, ...margin };
  return {
    font,
    paper_bgcolor: token("panel"),
    plot_bgcolor: token("panel"),
    margin: Object.fromEntries(Object.entries(margins).map(([side, size]) => [side, sized(size)])),
    showlegend: hasLegend,
    legend: {
      orientation: "h",
      x: 0,
      y: 1,
      yanchor: "bottom",
      itemclick: false,
      itemdoubleclick: false,
      traceorder: "normal",
      bgcolor: "rgba(0,0,0,0)",
      font: { color: token("ink") },
    },
    hoverlabel: {
      bgcolor: token("panel"),
      bordercolor: token("edge"),
      font: { ...font, color: token("ink") },
    },
    xaxis: themedAxis(shown(xaxis)),
    yaxis: themedAxis(shown(yaxis)),
    ...rest,
  };
}

/**
 * A line trace; with a name it enters the legend.
 * @param {(number | null)[]} x @param {(number | null)[]} y @param {import("./pen.js").LineStyle} style @param {string} [name]
 */
export const curve = (x, y, { color, width = 2.25, dash = "solid", opacity }, name) => ({
  x,
  y,
  mode: "lines",
  line: {
    color: token(color),
    width: stroked(width),
    dash: dash === "dash" ? `${stroked(7)}px,${stroked(4)}px` : dash,
  },
  opacity,
  name: asText(name ?? ""),
  showlegend: Boolean(name),
  hovertemplate: "%{x:.4~g}, %{y:.6~g}<extra></extra>",
});

/** A legend entry for a line that a pen draws. @param {string} name @param {import("./pen.js").LineStyle} style */
export const lineKey = (name, style) => curve([null], [null], style, name);

/** A legend entry for marks that a pen draws. @param {string} name @param {string} color @param {string} [symbol] */
export const markKey = (name, color, symbol = "square") => ({
  x: [null],
  y: [null],
  mode: "markers",
  marker: { color: token(color), symbol, size: sized(9) },
  name: asText(name),
  showlegend: true,
});

/** A logarithmic axis between two powers of ten, with short labels. @param {number} low @param {number} high */
export function decadeAxis(low, high) {
  const gap = Math.ceil((high - low) / 4);
  const exponents = Array.from(
    { length: Math.floor((high - low) / gap) + 1 },
    (_, i) => high - i * gap,
  );
  const tickvals = exponents.map((exponent) => 10 ** exponent);
  return { type: "log", range: [low, high], tickvals, ticktext: exponents.map(powerOfTen) };
}
