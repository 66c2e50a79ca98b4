// A Plotly chart with a thin layer above it for what moves every frame.

import { newest } from "../net/api.js";
import { html, setText } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { toJson } from "../ui/numbers.js";
import { sightOf } from "../ui/sight.js";
import { CanvasSheet } from "./canvas-sheet.js";
import { listenForGestures } from "./gestures.js";
import { Frame, Pen } from "./pen.js";
import { saveButton } from "./pictures.js";
import { CONFIG, curve, lineKey, loadPlotly, themedLayout } from "./plotly.js";
import { inWords } from "./summary.js";
import { forgetTokens } from "./theme.js";

const SETTLE_MILLISECONDS = 200;
const SUMMARY_MILLISECONDS = 700;

/** @typedef {{x: number[], y: number[], style: import("./pen.js").LineStyle, name?: string, title?: string}} Line a name puts it in the legend; a title only in the summary and in a saved picture's legend */

/**
 * @typedef {object} ChartOptions
 * @property {(isAlone: boolean) => {traces: any[], layout: Record<string, any>} | null} figure what Plotly draws, on the page or alone in a saved picture
 * @property {boolean} [is3d]
 * @property {() => Line[]} [lines] curves that the thin layer draws and Plotly's hover reads
 * @property {(pen: Pen) => void} [underlay] what the thin layer draws beneath the lines
 * @property {(pen: Pen) => void} [paint] what the thin layer draws
 * @property {() => import("./gestures.js").Handle[]} [handles]
 * @property {(x: number, y: number) => void} [click] a click away from every handle
 * @property {(id: number | undefined) => void} [hover] the handle under the pointer
 * @property {Record<string, (event: any) => void>} [on] listeners for Plotly's events
 * @property {() => string} [summary] in words, what its lines and labels do not already say
 * @property {() => void} [released] a drag has ended
 */

/**
 * The element that a chart fills.
 * @param {string} name for links that hide it, and for its saved picture
 * @param {string} label @param {number} height in rem; a page with spare room gives it more
 * @returns {HTMLElement}
 */
export const chartBox = (name, label, height) =>
  html("figure", {
    class: "chart",
    "data-control": name,
    "aria-label": label,
    style: `--height: ${height}rem`,
  });

/**
 * A chart that follows a view. It is empty until the first reply, and what draws is given the reply.
 * @template Reply
 * @param {import("../net/view.js").View<Reply, any>} view @param {HTMLElement} box
 * @param {Omit<ChartOptions, "figure" | "lines" | "underlay" | "paint" | "handles" | "summary"> & {
 *   figure: (reply: Reply, isAlone: boolean) => ReturnType<ChartOptions["figure"]>,
 *   lines?: (reply: Reply) => Line[],
 *   underlay?: (pen: Pen, reply: Reply) => void,
 *   paint?: (pen: Pen, reply: Reply) => void,
 *   handles?: (reply: Reply) => import("./gestures.js").Handle[],
 *   summary?: (reply: Reply) => string,
 * }} options
 */
export function chartOf(view, box, { figure, lines, underlay, paint, handles, summary, ...rest }) {
  const chart = new Chart(box, {
    ...rest,
    figure: (isAlone) => view.shown && figure(view.shown.reply, isAlone),
    lines: () => (view.shown && lines?.(view.shown.reply)) ?? [],
    underlay: (pen) => view.shown && underlay?.(pen, view.shown.reply),
    paint: (pen) => view.shown && paint?.(pen, view.shown.reply),
    handles: () => (view.shown && handles?.(view.shown.reply)) ?? [],
    summary: () => (view.shown && summary?.(view.shown.reply)) ?? "",
  });
  view.onChange(() => chart.update());
  return chart;
}

export class Chart {
  /** @type {Frame | null} */
  frame = null;
  /** The ranges that the axes keep while something is dragged. @type {number[][] | null} */
  #heldRanges = null;
  /** @type {number[][] | null} */
  #ranges = null;
  #sheet = new CanvasSheet();
  #drawnFigure = "";
  #zoomRevision = 0;
  #isPaintDue = false;
  #settling = 0;
  #summarising = 0;
  /** @type {Record<string, any> | undefined} */
  #layout;
  /** The last thing that the user did was to change something on this chart. */
  isBeingEdited = false;

  #isInView;

  /** @param {HTMLElement} box a `chartBox` @param {ChartOptions} options */
  constructor(box, options) {
    this.options = options;
    this.element = box;
    this.#isInView = sightOf(box, () => this.refresh());
    this.plot = html("div", { class: "plot", "aria-hidden": "true" });
    this.unzoom = html("button", { hidden: true, onclick: () => this.#zoomOut() }, t("Zoom out"));
    this.saveSvg = saveButton(this, "svg");
    this.tools = html(
      "div",
      { class: "chart-tools" },
      saveButton(this, "png"),
      this.saveSvg,
      this.unzoom,
    );
    this.caption = html("figcaption", { class: "unseen" });
    this.element.append(this.plot, this.#sheet.canvas, this.tools, this.caption);
    new ResizeObserver(() => {
      // The size of the type follows the window and the layout.
      forgetTokens();
      this.refresh();
    }).observe(this.element);
    addEventListener("appearance", () => this.refresh());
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

  /**
   * What Plotly draws, or null if there is nothing yet.
   * @param {boolean} isAlone it cannot lean on a neighbour's legend
   */
  compose(isAlone) {
    const figure = this.options.figure(isAlone);
    if (!figure) return null;
    const lines = this.options.lines?.() ?? [];
    const keys = lines.flatMap(({ name, title, style }) => {
      const label = isAlone ? (name ?? title) : name;
      return label ? [lineKey(label, style)] : [];
    });
    const traces = [
      ...keys,
      ...figure.traces,
      ...lines.map(({ x, y, style }) => curve(x, y, { ...style, opacity: 0 })),
    ];
    const hasLegend = traces.some((trace) => trace.showlegend);
    return {
      traces,
      given: figure.layout,
      layout: themedLayout(figure.layout, hasLegend, isAlone),
    };
  }

  /** Show new data. That ends a zoom, which might hide it, unless the user made it on this chart. */
  redraw = () => (this.unzoom.hidden || this.isBeingEdited ? this.refresh() : this.#zoomOut());

  /** Bring both layers up to date. Plotly does not redraw if its figure is unchanged. */
  refresh = newest(async () => {
    if (!this.#isInView() || !this.element.clientWidth) return;
    const Plotly = await loadPlotly(this.options.is3d);
    const { clientWidth: width, clientHeight: height } = this.element;
    const figure = width && height ? this.compose(false) : null;
    this.#layout = figure?.given;
    if (!figure) return;
    const { layout } = figure;
    if (this.#heldRanges) [layout.xaxis.range, layout.yaxis.range] = this.#heldRanges;
    this.#ranges = [layout.xaxis.range, layout.yaxis.range];
    // Plotly keeps the user's zoom until this value changes, which it does with the axes.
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
      const before = { ...(this.plot._fullLayout?._size ?? layout.margin) };
      // Plotly writes into what it is given, so it gets a copy.
      await Plotly.react(this.plot, ...JSON.parse(written), CONFIG);
      // It places the legend by the old margins, and the axes too if those moved by just a pixel.
      const after = this.plot._fullLayout._size;
      const moves = ["l", "r", "t", "b"].map((side) => Math.abs(after[side] - before[side]));
      if (isFirst ? Math.max(...moves) === 1 : moves.some(Boolean)) await Plotly.redraw(this.plot);
      const listeners = Object.entries({ ...this.options.on, plotly_relayout: this.#onZoom });
      if (isFirst) for (const [event, listener] of listeners) this.plot.on(event, listener);
      this.#align();
    }
    this.repaint();
  });

  /** Repaint now, and let Plotly and the axes catch up once changes have stopped. */
  update() {
    if (!this.frame) return void this.redraw();
    this.repaint();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(this.redraw, SETTLE_MILLISECONDS);
  }

  /** Draw the thin layer again before the next frame. A zoom stays. */
  repaint() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    queueMicrotask(() => {
      this.#isPaintDue = false;
      clearTimeout(this.#summarising);
      this.#summarising = setTimeout(() => this.#summarise(), SUMMARY_MILLISECONDS);
      if (!this.frame || this.element.closest("[hidden]") || !this.#isInView()) return;
      this.#sheet.clear();
      this.paintOn(this.#sheet);
    });
  }

  /** @param {import("./pen.js").Sheet} sheet @param {Frame | null} [frame] */
  paintOn(sheet, frame = this.frame) {
    if (!frame) return;
    const pen = new Pen(frame, sheet);
    this.options.underlay?.(pen);
    for (const { x, y, style } of this.options.lines?.() ?? []) pen.line(x, y, style);
    this.options.paint?.(pen);
  }

  #summarise() {
    if (this.#layout && !this.element.closest("[hidden]"))
      setText(this.caption, inWords(this, this.#layout));
  }

  #align() {
    const layout = this.plot._fullLayout;
    this.frame = layout.xaxis && !layout.scene ? new Frame(layout) : null;
    if (this.frame) this.#sheet.fit(layout.width, layout.height, this.frame.box);
    this.saveSvg.hidden = !this.frame;
    this.element.dataset.drawn = "";
  }

  /** @param {Record<string, unknown>} change */
  #onZoom = (change) => {
    if (!Object.keys(change).some((key) => key.includes("axis.range"))) return;
    this.unzoom.hidden = false;
    this.isBeingEdited = false;
    this.#align();
    this.repaint();
  };

  #zoomOut() {
    this.#zoomRevision += 1;
    return this.refresh();
  }
}
