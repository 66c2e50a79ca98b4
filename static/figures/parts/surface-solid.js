// Surfaces in 3-D, with one camera between them. What moves is laid over Plotly's picture.

import { Chart } from "../../shared/chart/chart.js";
import { loadPlotly, themedAxis } from "../../shared/chart/plotly.js";
import { sized, stroked, token } from "../../shared/chart/theme.js";
import { list, oneOf } from "../../shared/state/schema.js";
import { html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, evenly, extent, rounded } from "../../shared/ui/numbers.js";
import { piecesAbove } from "./isolines.js";
import { moderate } from "./logits.js";
import { heightAt, shade, spreadOf } from "./surface-flat.js";

/** @import { Surface } from "./surface-flat.js" */

const SETTLE_MILLISECONDS = 120;
const CONTOURS = 14;
// An exploding surface is cut off low, or its valley would not show. Plotly hangs on vast heights.
const CEILINGS = { exploding: 50, other: 1e15 };
const LIGHTING = { ambient: 0.85, diffuse: 0.25, specular: 0.03 };

/** @satisfies {import("../../shared/state/store.js").Table} */
export const table = {
  look: ["flat", oneOf("flat", "solid")],
  // The camera's eye, then the point that it looks at.
  camera: [[1.5, -1.6, 1, 0, 0, -0.15], list(moderate, 6, 6)],
};

/** @param {number[]} numbers */
const cameraOf = ([x, y, z, ...centre]) => ({
  eye: { x, y, z },
  center: { x: centre[0], y: centre[1], z: centre[2] },
  up: { x: 0, y: 0, z: 1 },
});

/** Where a point of the data is in the picture, as shares of its width and height. @param {any} scene @param {number[]} point */
function project(scene, point) {
  const { model, view, projection } = scene.glplot.cameraParams;
  const times = (/** @type {number[]} */ vector, /** @type {number[]} */ matrix) =>
    vector.map((_, row) =>
      vector.reduce((sum, value, column) => sum + value * matrix[4 * column + row], 0),
    );
  const [x, y, , w] = [model, view, projection].reduce(times, [
    ...point.map((value, axis) => value * scene.dataScale[axis]),
    1,
  ]);
  return [0.5 + x / w / 2, 0.5 - y / w / 2];
}

/** The plateau as a skin of its own, so that its edge need not follow the grid. @param {Surface} surface @param {number} lift */
function plateauTraces(surface, lift) {
  const corners = piecesAbove(surface.x, surface.y, surface.plateau ?? [], 0).flat();
  if (corners.length === 0) return [];
  const [i, j, k] = [0, 1, 2].map((first) =>
    Array.from({ length: corners.length / 3 }, (_, triangle) => 3 * triangle + first),
  );
  const [x, y] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const z = corners.map((corner) => heightAt(surface, corner) + lift);
  const look = { color: token("plateau"), lighting: { ambient: 1, diffuse: 0, specular: 0 } };
  return [{ type: "mesh3d", x, y, z, i, j, k, ...look, opacity: 0.7, hoverinfo: "skip" }];
}

/**
 * @param {import("../../shared/state/store.js").Store} store @param {HTMLElement[]} boxes
 * @param {object} source what the box at an index shows
 * @param {(at: number) => Surface | null | undefined} source.surface
 * @param {(at: number) => {x: number[], y: number[], color: string}[]} source.paths
 * @param {(at: number) => {point: number[] | null | undefined, color: string}[]} source.marks
 * @param {(at: number) => string} source.summary
 * @param {(point: number[] | null) => void} [source.hover]
 */
export function solidCharts(store, boxes, source) {
  let isTurning = false;
  let settling = 0;
  const followed = new WeakSet();

  /** @param {number} at */
  function figure(at) {
    const surface = source.surface(at);
    if (!surface || isTurning) return null;
    const { camera } = store.state;
    const { low, high, explodes } = spreadOf(surface.heights);
    const ceiling = explodes ? CEILINGS.exploding : CEILINGS.other;
    const [bottom, top] = [clamp(low, -ceiling, 0), clamp(high, 0, ceiling)];
    // What lies beyond the axis is not drawn.
    const bounded = (/** @type {number} */ height) => clamp(height, -1.5 * ceiling, 1.5 * ceiling);
    const span = top - bottom || 1;
    const lines = {
      show: true,
      start: bottom,
      end: bottom + span,
      size: span / CONTOURS,
      width: 1,
    };
    const ground = {
      type: "surface",
      x: surface.x,
      y: surface.y,
      z: surface.heights.map((line) => line.map(bounded)),
      colorscale: evenly(0, 1, 6).map((share) => [share, shade(surface.loss, 0.8 * share)]),
      showscale: false,
      lighting: LIGHTING,
      hoverinfo: "none",
      contours: {
        x: { highlight: false },
        y: { highlight: false },
        z: { highlight: false, color: token("panel"), ...lines },
      },
    };
    const paths = source.paths(at).map(({ x, y, color }) => ({
      type: "scatter3d",
      hoverinfo: "skip",
      x,
      y,
      // Lifted a little, or the surface would hide half of the line.
      z: x.map((_, step) => bounded(heightAt(surface, [x[step], y[step]])) + 0.02 * span),
      mode: "lines+text",
      text: x.map((_, step) => (step ? "" : t("start"))),
      textfont: { color: token("ink"), size: sized(12) },
      line: { color: token(color), width: stroked(6) },
    }));
    const axis = (/** @type {string} */ title, /** @type {number[]} */ range) => ({
      ...themedAxis({ title, range }),
      showspikes: false,
      nticks: 6,
    });
    // The camera fits the picture's height, so a small picture needs a smaller box to keep its axes.
    const { clientWidth, clientHeight } = boxes[at];
    const side = Math.min(1.15, 0.65 + clientHeight / 800, (0.88 * clientWidth) / clientHeight);
    const scene = {
      xaxis: axis(surface.titles[0], extent(surface.x)),
      yaxis: axis(surface.titles[1], extent(surface.y)),
      zaxis: axis(surface.titles[2], [bottom, bottom + 1.05 * span]),
      aspectmode: "manual",
      aspectratio: { x: side, y: side, z: 0.6 * side },
      dragmode: "turntable",
      camera: cameraOf(camera),
    };
    return {
      traces: [ground, ...plateauTraces(surface, 0.008 * span), ...paths],
      layout: { scene, margin: { l: 0, r: 0, t: 0, b: 0 } },
    };
  }

  /** @param {Chart} chart */
  const sceneOf = (chart) => chart.plot._fullLayout?.scene?._scene;

  /** Turn the other charts with this one. Moving a camera is far cheaper than drawing again. @param {Chart} leader */
  async function follow(leader) {
    const camera = sceneOf(leader).getCamera();
    const { relayout } = await loadPlotly(true);
    const others = charts.filter((chart) => chart !== leader && sceneOf(chart));
    await Promise.all(others.map(({ plot }) => relayout(plot, { "scene.camera": camera })));
  }

  /** @param {Chart} chart */
  function keepCamera(chart) {
    const { eye, center } = sceneOf(chart).getCamera();
    store.set({
      camera: [eye, center].flatMap(({ x, y, z }) => [x, y, z]).map((value) => rounded(value, 3)),
    });
  }

  function update() {
    clearTimeout(settling);
    settling = setTimeout(() => {
      for (const chart of charts) chart.redraw();
    }, SETTLE_MILLISECONDS);
  }

  const charts = boxes.map((box, at) => {
    const chart = new Chart(box, {
      is3d: true,
      figure: () => figure(at),
      summary: () => source.summary(at),
      on: {
        plotly_relayouting: () => follow(chart),
        plotly_hover: ({ points: [{ x, y }] }) => source.hover?.([x, y]),
        plotly_unhover: () => source.hover?.(null),
      },
    });
    chart.plot.addEventListener("pointerdown", () => {
      if (!sceneOf(chart)) return;
      isTurning = true;
      const listening = new AbortController();
      const release = () => {
        listening.abort();
        // The camera glides for a moment after the last move.
        setTimeout(() => {
          isTurning = false;
          keepCamera(chart);
          update();
        }, SETTLE_MILLISECONDS);
      };
      for (const end of ["pointerup", "pointercancel"])
        addEventListener(end, release, { signal: listening.signal });
    });
    chart.plot.addEventListener(
      "wheel",
      () => sceneOf(chart) && setTimeout(keepCamera, SETTLE_MILLISECONDS, chart),
      { capture: true, passive: true },
    );
    const [home] = store.table.camera;
    const reset = html("button", { onclick: () => store.set({ camera: home }) }, t("Reset view"));
    chart.tools.append(reset);
    store.watch(["camera"], ({ camera }) => {
      reset.hidden = String(camera) === String(home);
    });
    return chart;
  });
  const layers = boxes.map((box) => box.appendChild(html("div", { class: "marks" })));
  store.watch(["camera"], update);

  function moveMarks() {
    charts.forEach((chart, at) => {
      const [scene, surface] = [sceneOf(chart), source.surface(at)];
      if (!scene?.glplot || !surface || chart.element.closest("[hidden]")) return;
      // The marks follow every picture that the scene draws, whatever has moved its camera.
      if (!followed.has(scene.glplot)) {
        followed.add(scene.glplot);
        const { onrender } = scene.glplot;
        scene.glplot.onrender = () => {
          onrender();
          moveMarks();
        };
      }
      const marks = source.marks(at).flatMap(({ point, color }) => {
        const height = point ? heightAt(surface, point) : Number.NaN;
        const [bottom, top] = scene.fullSceneLayout.zaxis.range;
        if (!point || !(height >= bottom && height <= top)) return [];
        const [across, down] = project(scene, [...point, height]);
        const style = `left: ${100 * across}%; top: ${100 * down}%; background: var(--${color})`;
        return [html("div", { style })];
      });
      layers[at].replaceChildren(...marks);
    });
  }
  for (const box of boxes)
    new MutationObserver(moveMarks).observe(box, { attributeFilter: ["data-drawn"] });

  return { update, moveMarks };
}
