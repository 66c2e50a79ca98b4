// Saving a chart, with both Plotly's layer and the pen's.

import { html, saveFile } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { plotly } from "./plotly.js";
import { SvgSheet } from "./svg-sheet.js";

const PNG_SCALE = 2;
// XML allows no control characters, but a user's text may hold some.
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** @param {import("./chart.js").Chart} chart @returns {Promise<Blob>} */
async function asSvg(chart) {
  await chart.redraw();
  const { width, height } = chart.plot.layout;
  const options = { format: "svg", imageDataOnly: true, width, height };
  const sheet = chart.frame && new SvgSheet(chart.frame.box);
  if (sheet) chart.paintOn(sheet);
  const below = await (await plotly).toImage(chart.plot, options);
  const above = sheet ? new XMLSerializer().serializeToString(sheet.element) : "";
  const whole = `${below.slice(0, below.lastIndexOf("</svg>"))}${above}</svg>`;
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
  const { id, ariaLabel: name } = chart.element;
  const label = t("{name}: save as {format}", { name, format: format.toUpperCase() });
  const onclick = async () =>
    saveFile(`logitlab-${id}.${format}`, await { png: asPng, svg: asSvg }[format](chart));
  return html("button", { class: "save", "aria-label": label, onclick }, format.toUpperCase());
}
