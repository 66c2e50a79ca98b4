// Saving a chart, with both Plotly's layer and the pen's, as a picture that can stand alone.

import { html, saveFile, svg } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { Frame } from "./pen.js";
import { CONFIG, loadPlotly } from "./plotly.js";
import { SvgSheet } from "./svg-sheet.js";
import { sized, token } from "./theme.js";

const PNG_SCALE = 2;
const TITLE_HEIGHT = 28;
const MIN_HEIGHT = 220;
// XML allows no control characters, but a user's text may hold some.
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A band above the chart, in type small enough to fit. @param {string} title @param {number} width */
function titleBand(title, width) {
  const height = Math.round(sized(TITLE_HEIGHT));
  const ruler = html("canvas").getContext("2d");
  ruler.font = `600 100px ${token("font")}`;
  const size = Math.min(sized(14), (95 * width) / ruler.measureText(title).width);
  const font = { "font-family": token("font"), "font-size": size, "font-weight": 600 };
  const place = { x: width / 2, y: height / 2, dy: "0.35em", "text-anchor": "middle" };
  const paper = svg("rect", { width, height, fill: token("panel") });
  return { height, parts: [paper, svg("text", { ...font, ...place, fill: token("ink") }, title)] };
}

/** Both layers, laid out afresh with the axes and the legend in full. @param {import("./chart.js").Chart} chart */
async function layersOf(chart) {
  const Plotly = await loadPlotly(chart.options.is3d);
  await chart.refresh();
  const { traces, layout } = chart.compose(true) ?? { traces: chart.plot.data, layout: {} };
  const { width, height, xaxis, yaxis } = chart.plot.layout;
  const size = { width, height: Math.max(height, MIN_HEIGHT) };
  const alone = { ...chart.plot.layout, ...layout, ...size };
  // The ranges on screen include the user's zoom.
  if (chart.frame) [alone.xaxis.range, alone.yaxis.range] = [xaxis.range, yaxis.range];
  const plot = html("div");
  await Plotly.newPlot(plot, ...JSON.parse(JSON.stringify([traces, alone])), CONFIG);
  const below = await Plotly.toImage(plot, { format: "svg", imageDataOnly: true, ...size });
  const parsed = new DOMParser().parseFromString(below.replace(NOT_XML, ""), "image/svg+xml");
  /** @type {Element[]} */
  const layers = [parsed.documentElement];
  if (chart.frame) {
    const frame = new Frame(plot._fullLayout);
    const sheet = new SvgSheet(frame.box);
    chart.paintOn(sheet, frame);
    layers.push(sheet.element);
  }
  Plotly.purge(plot);
  return { layers, ...size };
}

/** @param {import("./chart.js").Chart} chart @returns {Promise<Blob>} */
async function asSvg(chart) {
  const { layers, width, height } = await layersOf(chart);
  const band = titleBand(chart.element.ariaLabel ?? "", width);
  const picture = svg(
    "svg",
    { width, height: height + band.height, viewBox: `0 0 ${width} ${height + band.height}` },
    ...band.parts,
    svg("g", { transform: `translate(0 ${band.height})` }, ...layers),
  );
  const whole = new XMLSerializer().serializeToString(picture);
  return new Blob([whole.replace(NOT_XML, "")], { type: "image/svg+xml" });
}

/** @param {import("./chart.js").Chart} chart @returns {Promise<Blob>} */
async function asPng(chart) {
  const image = html("img", { src: URL.createObjectURL(await asSvg(chart)) });
  await image.decode();
  const [width, height] = [image.width, image.height].map((size) => PNG_SCALE * size);
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {import("./chart.js").Chart} chart @param {"png" | "svg"} format @returns {HTMLButtonElement} */
export function saveButton(chart, format) {
  const { dataset, ariaLabel } = chart.element;
  const name = ariaLabel ?? "";
  const label = t("{name}: save as {format}", { name, format: format.toUpperCase() });
  const onclick = async () =>
    saveFile(
      `logitlab-${dataset.control}.${format}`,
      await { png: asPng, svg: asSvg }[format](chart),
    );
  return html("button", { class: "save", "aria-label": label, onclick }, format.toUpperCase());
}
