// Pictures of 8 × 8 numbers: of ink, or blue for what is positive and orange for what is negative.

import { channels } from "../../../shared/chart/theme.js";
import { html } from "../../../shared/ui/dom.js";

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const SIDE = 8;

export class Pixels {
  /** @type {HTMLCanvasElement} */
  canvas = html("canvas", { class: "pixels", width: SIDE, height: SIDE, "aria-hidden": "true" });
  /** @type {number[]} */
  #shares = [];
  #positive;

  /** @param {string} [positive] the colour's token */
  constructor(positive = "yes") {
    this.#positive = positive;
    addEventListener("appearance", () => this.show(this.#shares));
  }

  /** @param {number[]} values @param {number} [full] the size that gets the whole colour */
  show(values, full = 1) {
    this.#shares = values.map((value) => value / full);
    // Pictures this small are quicker without the graphics card.
    const context = this.canvas.getContext("2d", { willReadFrequently: true });
    const image = context?.createImageData(SIDE, SIDE);
    if (!context || !image) return;
    const [positive, negative] = [this.#positive, "no-fill"].map(channels);
    this.#shares.forEach((share, at) => {
      image.data.set(share > 0 ? positive : negative, 4 * at);
      image.data[4 * at + 3] = 255 * Math.abs(share);
    });
    context.putImageData(image, 0, 0);
  }
}
