// A pen's sheet on a canvas.

import { token } from "./theme.js";

/** @typedef {import("./pen.js").Box} Box */

export class CanvasSheet {
  /** @type {CanvasSheet | null} */
  #stillSheet = null;
  /** @type {unknown} */
  #stillKey;
  /** @type {[number, number, Box]} */
  size = [0, 0, [0, 0, 0, 0]];

  canvas = document.createElement("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /** Size the canvas and clip it to `box`. @param {number} width @param {number} height @param {Box} box */
  fit(width, height, box) {
    this.size = [width, height, box];
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineJoin = "round";
    this.#clip();
    this.#stillKey = undefined;
  }

  #clip() {
    this.context.save();
    this.context.beginPath();
    this.context.rect(...this.size[2]);
    this.context.clip();
  }

  clear() {
    // Under the clip, a pixel that its edge cuts would keep a trace of every earlier drawing.
    this.context.restore();
    this.context.clearRect(0, 0, this.size[0], this.size[1]);
    this.#clip();
  }

  /** @param {string} outline @param {import("./pen.js").Paint} paint */
  path(outline, { fill, stroke, width = 1, dashes = [], opacity = 1 }) {
    const { context } = this;
    const path = new Path2D(outline);
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash(dashes);
      context.stroke(path);
    }
    context.globalAlpha = 1;
  }

  /** @param {string} text @param {number} x @param {number} y @param {import("./pen.js").Lettering} lettering */
  text(text, x, y, { color, size, anchor, weight }) {
    const { context } = this;
    context.font = `${weight} ${size}px ${token("font")}`;
    context.textAlign = anchor === "middle" ? "center" : anchor;
    context.textBaseline = "middle";
    context.setLineDash([]);
    context.lineWidth = 3;
    context.strokeStyle = token("panel");
    context.strokeText(text, x, y);
    context.fillStyle = color;
    context.fillText(text, x, y);
  }

  /** @param {HTMLCanvasElement} picture @param {Box} box */
  image(picture, box) {
    this.context.drawImage(picture, ...box);
  }

  /** @param {unknown} key @param {(sheet: CanvasSheet) => void} draw */
  still(key, draw) {
    this.#stillSheet ??= new CanvasSheet();
    if (key !== this.#stillKey) {
      this.#stillSheet.fit(...this.size);
      draw(this.#stillSheet);
      this.#stillKey = key;
    }
    this.image(this.#stillSheet.canvas, [0, 0, this.size[0], this.size[1]]);
  }
}
