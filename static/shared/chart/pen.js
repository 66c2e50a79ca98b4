// Draws in a chart's data coordinates, on the thin layer above Plotly. Colours are token names.

import { legible } from "./labels.js";
import { sized, stroked, token } from "./theme.js";

/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{color: string, width?: number, dash?: "solid" | "dash" | "dot" | "dashdot" | "longdash" | "longdashdot", opacity?: number, halo?: boolean}} LineStyle */
/** @typedef {{fill?: string, stroke?: string, radius?: number, width?: number, opacity?: number, shape?: string}} MarkStyle */
/** @typedef {{fill?: string, stroke?: string, width?: number, dashes?: number[], opacity?: number}} Paint */
/** @typedef {{color: string, size: number, anchor: "start" | "middle" | "end", weight: number}} Lettering */
/**
 * @typedef {object} Sheet what a pen draws on, in pixels
 * @property {(outline: string, paint: Paint) => void} path
 * @property {(text: string, x: number, y: number, lettering: Lettering) => void} text
 * @property {(picture: HTMLCanvasElement, box: Box) => void} image
 * @property {(key: unknown, draw: (sheet: Sheet) => void) => void} still
 * @property {boolean} [isSpoken] its texts are read out, so they need no room
 */

const DASHES = {
  solid: [],
  dash: [3.2, 2],
  dot: [1, 1.6],
  dashdot: [4, 1.6, 1, 1.6],
  longdash: [7, 2],
  longdashdot: [7, 1.6, 1, 1.6],
};
const TYPE_SIZE = 12;
const ARM = 0.42;
/** The corners of each shape but the circle, in radii, so that all look equally heavy. @type {Record<string, number[]>} */
const CORNERS = {
  square: [-0.88, -0.88, 0.88, -0.88, 0.88, 0.88, -0.88, 0.88],
  diamond: [0, -1.25, 1.25, 0, 0, 1.25, -1.25, 0],
  "triangle-up": [0, -1.35, 1.25, 0.85, -1.25, 0.85],
  "triangle-down": [0, 1.35, 1.25, -0.85, -1.25, -0.85],
  cross: [1, -1].flatMap((side) =>
    [-ARM, -1.2, ARM, -1.2, ARM, -ARM, 1.2, -ARM, 1.2, ARM, ARM, ARM].map((part) => side * part),
  ),
};
// Canvases draw nothing for a path with an enormous coordinate.
const FAR = 1e5;

/** @param {number} pixel */
const near = (pixel) => Math.round(10 * Math.max(-FAR, Math.min(FAR, pixel))) / 10;

/** Where a chart's plotting area lies, and how data maps onto it. */
export class Frame {
  /** @param {any} layout Plotly's computed layout */
  constructor({ xaxis, yaxis }) {
    /** @type {Box} */
    this.box = [xaxis._offset, yaxis._offset, xaxis._length, yaxis._length];
    /** @type {(x: number) => number} */
    this.left = (x) => xaxis._offset + xaxis._m * xaxis.c2l(x) + xaxis._b;
    /** @type {(y: number) => number} */
    this.top = (y) => yaxis._offset + yaxis._m * yaxis.c2l(y) + yaxis._b;
    /** @type {(left: number, top: number) => [number, number]} */
    this.dataAt = (left, top) => [xaxis.p2c(left - xaxis._offset), yaxis.p2c(top - yaxis._offset)];
    /** @type {[number, number]} */
    this.xRange = xaxis.range.map(xaxis.l2c);
    /** @type {[number, number]} */
    this.yRange = yaxis.range.map(yaxis.l2c);
  }
}

export class Pen {
  /** @param {Frame} frame @param {Sheet} sheet */
  constructor(frame, sheet) {
    this.frame = frame;
    this.sheet = sheet;
  }

  /** @param {number} x @param {number} y @returns {string | null} */
  #at(x, y) {
    const [left, top] = [near(this.frame.left(x)), near(this.frame.top(y))];
    return y === null || Number.isNaN(left + top) ? null : `${left} ${top}`;
  }

  /** A point that is null or NaN leaves a gap. @param {number[]} xs @param {number[]} ys @param {LineStyle} style */
  line(xs, ys, { color, width = 2.25, dash = "solid", opacity, halo }) {
    let outline = "";
    let previous = null;
    for (let i = 0; i < xs.length; i++) {
      const point = this.#at(xs[i], ys[i]);
      if (point && point !== previous) outline += (previous ? "L" : "M") + point;
      previous = point;
    }
    const pixels = stroked(width);
    const dashes = DASHES[dash].map((length) => length * Math.max(2, pixels));
    if (halo)
      this.sheet.path(outline, {
        stroke: token("panel"),
        width: pixels + 2.5,
        dashes,
        opacity: 0.8,
      });
    this.sheet.path(outline, { stroke: token(color), width: pixels, dashes, opacity });
  }

  /** @param {number} x @param {LineStyle} style */
  vertical(x, style) {
    this.line([x, x], this.frame.yRange, style);
  }

  /** @param {number} y @param {LineStyle} style */
  horizontal(y, style) {
    this.line(this.frame.xRange, [y, y], style);
  }

  /** @param {number} x @param {number} y @param {MarkStyle} style */
  dot(x, y, { radius = 5, shape = "circle", stroke = "panel", ...style }) {
    const centre = this.#at(x, y);
    if (!centre) return;
    const r = near(sized(radius));
    const moves = CORNERS[shape]?.map((part, at, all) => near(r * (part - (all[at - 2] ?? 0))));
    const outline = moves
      ? `m${moves.join(" ")}z`
      : `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
    this.#shape(`M${centre}${outline}`, { stroke, ...style });
  }

  /** The ringed dot that marks, on every page, something to drag. @param {number} x @param {number} y @param {string} [color] */
  handle(x, y, color = "ink") {
    this.dot(x, y, { fill: "panel", stroke: color, radius: 7.5, width: 2 });
    this.dot(x, y, { fill: color, stroke: "", radius: 3.5 });
  }

  /** @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 @param {MarkStyle} style */
  rect(x0, y0, x1, y1, style) {
    this.polygon(
      [
        [x0, y0],
        [x1, y0],
        [x1, y1],
        [x0, y1],
      ],
      style,
    );
  }

  /** @param {number[][]} points @param {MarkStyle} style */
  polygon(points, style) {
    const corners = points.map(([x, y]) => this.#at(x, y));
    if (corners.every(Boolean)) this.#shape(`M${corners.join("L")}z`, style);
  }

  /** @param {string} outline @param {MarkStyle} style */
  #shape(outline, { fill, stroke, width = 1.25, opacity }) {
    const paint = { fill: fill && token(fill), stroke: stroke && token(stroke) };
    this.sheet.path(outline, { ...paint, width: stroked(width), opacity });
  }

  /**
   * @param {number} x @param {number} y @param {string} text
   * @param {{dx?: number, dy?: number, color?: string, anchor?: Lettering["anchor"], weight?: number}} [style]
   */
  text(x, y, text, { dx = 0, dy = 0, color = "ink", anchor = "middle", weight = 500 } = {}) {
    if (!this.#at(x, y)) return;
    const [left, top] = [this.frame.left(x) + sized(dx), this.frame.top(y) + sized(dy)];
    const lettering = { color: token(color), size: sized(TYPE_SIZE), anchor, weight };
    this.sheet.text(text, near(left), near(top), lettering);
  }

  /** The values of bars, as many as have room. @param {{x: number, y: number, text: string, dy: number}[]} labels */
  labels(labels) {
    const { frame } = this;
    const inView = labels
      .filter(({ x, y }) => this.#at(x, y) && x >= frame.xRange[0] && x <= frame.xRange[1])
      .map(({ x, y, text, dy }) => ({
        text,
        left: frame.left(x),
        top: frame.top(y) + sized(dy),
        away: Math.sign(dy),
      }));
    const kept = this.sheet.isSpoken ? inView : legible(inView, frame.box, sized(TYPE_SIZE));
    for (const { text, left, top } of kept) this.text(...frame.dataAt(left, top), text);
  }

  /** Stretch a picture over the plotting area. @param {HTMLCanvasElement} picture */
  backdrop(picture) {
    this.sheet.image(picture, this.frame.box);
  }

  /** Marks that stay as they are while `key` does; they are drawn once and reused.
   * @param {unknown} key @param {(pen: Pen) => void} draw */
  still(key, draw) {
    this.sheet.still(key, (sheet) => draw(new Pen(this.frame, sheet)));
  }
}
