// A pen's sheet as SVG elements, for saved pictures.

import { svg } from "../ui/dom.js";
import { token } from "./theme.js";

export class SvgSheet {
  /** A nested svg element clips to its own box. @param {number[]} box */
  constructor([x, y, width, height]) {
    this.element = svg("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
  }

  /** @param {string} outline @param {import("./pen.js").Paint} paint */
  path(outline, { fill, stroke, width, dashes, opacity }) {
    const paint = { fill: fill || "none", stroke, "stroke-width": stroke && width, opacity };
    const line = { "stroke-dasharray": dashes?.join(" ") || null, "stroke-linejoin": "round" };
    this.element.append(svg("path", { d: outline, ...paint, ...line }));
  }

  /** @param {string} text @param {number} x @param {number} y @param {import("./pen.js").Lettering} lettering */
  text(text, x, y, { color, size, anchor, weight }) {
    const font = { "font-family": token("font"), "font-size": size, "font-weight": weight };
    const place = { x, y, dy: "0.35em", "text-anchor": anchor, style: "white-space: pre" };
    const halo = { stroke: token("panel"), "stroke-width": 3, "paint-order": "stroke" };
    this.element.append(svg("text", { ...font, ...place, ...halo, fill: color }, text));
  }

  /** @param {HTMLCanvasElement} picture @param {number[]} box */
  image(picture, [x, y, width, height]) {
    const href = picture.toDataURL();
    this.element.append(svg("image", { href, x, y, width, height, preserveAspectRatio: "none" }));
  }

  /** @param {unknown} _key @param {(sheet: SvgSheet) => void} draw */
  still(_key, draw) {
    draw(this);
  }
}
