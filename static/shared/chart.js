// A Plotly chart with a thin layer above it for what moves every frame.

import { newest } from "./api.js";
import { CanvasSheet } from "./canvas-sheet.js";
import { byId, html } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { t } from "./i18n.js";
import { toJson } from "./numbers.js";
import { Frame, Pen } from "./pen.js";
import { CONFIG, plotly, themedLayout } from "./plotly.js";

/**
 * @typedef {object} ChartOptions
 * @property {() => {traces: any[], layout: Record<string, any>} | null} figure what Plotly draws
 * @property {(pen: Pen) => void} [paint] what the thin layer draws
 * @property {() => import("./gestures.js").Handle[]} [handles]
 * @property {(x: number, y: number) => void} [click] a click away from every handle
 * @property {() => void} [released] a drag has ended
 */

export class Chart {
  /** @type {Frame | null} */
  frame = null;
  /** The ranges that the axes keep while something is dragged. */
  #heldRanges = null;
  #ranges = null;
  #sheet = new CanvasSheet();
  #drawnFigure = "";
  #zoomRevision = 0;
  #isPaintDue = false;

  /** @param {string} id of a `chart` macro's element @param {ChartOptions} options */
  constructor(id, options) {
    this.options = options;
    this.element = byId(id);
    this.plot = html("div", { class: "plot" });
    this.unzoom = html("button", { hidden: true, onclick: () => this.#resetZoom() }, t("Zoom out"));
    this.tools = html("div", { class: "chart-tools" }, this.unzoom);
    this.element.append(this.plot, this.#sheet.canvas, this.tools);
    new ResizeObserver(() => this.redraw()).observe(this.element);
    addEventListener("appearance", () => this.redraw());
    listenForGestures(this);
  }

  get isHeld() {
    return this.#heldRanges !== null;
  }

  holdAxes() {
    this.#heldRanges = this.#ranges;
  }

  releaseAxes() {
    this.#heldRanges = null;
    this.options.released?.();
    this.redraw();
  }

  /** Bring both layers up to date. Plotly is left alone if its figure is as before. */
  redraw = newest(async () => {
    const Plotly = await plotly;
    const { clientWidth: width, clientHeight: height } = this.element;
    const figure = width && height ? this.options.figure() : null;
    if (!figure) return;
    const layout = themedLayout(
      figure.layout,
      figure.traces.some((trace) => trace.showlegend),
    );
    if (this.#heldRanges) [layout.xaxis.range, layout.yaxis.range] = this.#heldRanges;
    this.#ranges = [layout.xaxis.range, layout.yaxis.range];
    // A user's zoom lasts until the axes come to mean something else.
    const uirevision = toJson([
      this.#zoomRevision,
      layout.xaxis.title.text,
      layout.yaxis.title.text,
    ]);
    if (uirevision !== this.plot.layout?.uirevision) this.unzoom.hidden = true;
    Object.assign(layout, { width, height, uirevision });
    const written = JSON.stringify([figure.traces, layout]);
    if (written !== this.#drawnFigure) {
      const isFirst = this.#drawnFigure === "";
      this.#drawnFigure = written;
      // Plotly writes into what it is given, so it gets a copy.
      await Plotly.react(this.plot, ...JSON.parse(written), CONFIG);
      if (isFirst) this.plot.on("plotly_relayout", (change) => this.#onZoom(change));
      this.#align();
    }
    this.repaint();
  });

  /** Draw the thin layer again before the next frame. */
  repaint() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    queueMicrotask(() => {
      this.#isPaintDue = false;
      if (!this.frame || !this.options.paint || this.element.hidden) return;
      this.#sheet.clear();
      this.options.paint(new Pen(this.frame, this.#sheet));
    });
  }

  #align() {
    const layout = this.plot._fullLayout;
    this.frame = layout.xaxis ? new Frame(layout) : null;
    if (this.frame) this.#sheet.fit(layout.width, layout.height, this.frame.box);
    this.element.dataset.drawn = "";
  }

  /** @param {Record<string, unknown>} change */
  #onZoom(change) {
    if (!Object.keys(change).some((key) => key.includes("axis.range"))) return;
    this.unzoom.hidden = false;
    this.#align();
    this.repaint();
  }

  #resetZoom() {
    this.#zoomRevision += 1;
    this.redraw();
  }
}
