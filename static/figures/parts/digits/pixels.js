// Pictures of 8 × 8 numbers: of ink, or blue for what is positive and orange for what is negative.

import { token } from "../../../shared/chart/theme.js";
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
    // Hundreds of tiny fills a frame are quicker without the graphics card.
    const context = this.canvas.getContext("2d", { willReadFrequently: true });
    if (!context) return;
    context.clearRect(0, 0, SIDE, SIDE);
    for (const sign of [1, -1]) {
      context.fillStyle = token(sign > 0 ? this.#positive : "no-fill");
      this.#shares.forEach((share, at) => {
        if (!(sign * share > 0)) return;
        context.globalAlpha = Math.min(1, sign * share);
        context.fillRect(at % SIDE, Math.floor(at / SIDE), 1, 1);
      });
    }
  }
}
