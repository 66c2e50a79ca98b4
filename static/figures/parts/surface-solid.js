// The losses in 3-D, with one camera and one hover between them.

import { Chart } from "../../shared/chart/chart.js";
import { loadPlotly, themedAxis } from "../../shared/chart/plotly.js";
import { sized, stroked, token } from "../../shared/chart/theme.js";
import { html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { COMPARED_LOSSES } from "../../shared/ui/losses.js";
import { extent, rounded } from "../../shared/ui/numbers.js";
import { partOf } from "./by-loss.js";
import { descentInWords } from "./surface-flat.js";

const SETTLE_MILLISECONDS = 120;
// The lowest part of the colour scale is kept for the plateau.
const PLATEAU_COLOUR = -0.1;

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

/** @param {import("../../shared/state/store.js").Store} store @param {import("../loss-surfaces.js").Surfaces} surfaces
 * @param {HTMLElement[]} boxes one for each loss */
export function solidCharts(store, surfaces, boxes) {
  let isTurning = false;
  let settling = 0;

  /** @param {import("../../shared/ui/losses.js").LossName} loss @param {HTMLElement} box */
  function figure(loss, box) {
    const { grids, paths, height } = surfaces;
    if (!grids || !paths || isTurning) return null;
    const { camera } = store.state;
    const { plateau, [height]: z } = partOf(grids, loss);
    const top = extent(z.flat())[1] || 1;
    const surface = {
      type: "surface",
      x: grids.x,
      y: grids.y,
      z,
      surfacecolor: z.map((line, row) =>
        line.map((value, column) => (plateau[row][column] > 0 ? PLATEAU_COLOUR : value / top)),
      ),
      colorscale: [
        [0, token("plateau")],
        [0.05, token("plateau")],
        [0.08, token("line")],
        [1, token("edge")],
      ],
      cmin: PLATEAU_COLOUR,
      cmax: 1,
      showscale: false,
      lighting: { ambient: 0.75, diffuse: 0.45, specular: 0.05 },
      hoverinfo: "none",
      contours: Object.fromEntries(["x", "y", "z"].map((axis) => [axis, { highlight: false }])),
    };
    const { x, y, [height]: heights } = paths[loss];
    // Lifted a little, or the surface would hide half of the line.
    const lifted = heights.map((value) => value + 0.015 * top);
    const common = { type: "scatter3d", hoverinfo: "skip" };
    const path = {
      ...common,
      x,
      y,
      z: lifted,
      name: t("descent"),
      showlegend: true,
      mode: "lines",
      line: { color: token(loss), width: stroked(7) },
    };
    const start = {
      ...common,
      x: [x[0]],
      y: [y[0]],
      z: [lifted[0]],
      showlegend: false,
      mode: "markers+text",
      text: [t("start")],
      marker: { color: token("ink"), size: sized(4) },
      textfont: { color: token("ink") },
    };
    const axis = (/** @type {string} */ title, /** @type {number[]} */ range) => ({
      ...themedAxis({ title, range }),
      showspikes: false,
      nticks: 6,
    });
    // The camera fits the picture's height, so a narrow picture needs a smaller box to keep its axes.
    const { clientWidth, clientHeight } = box;
    const side = Math.min(1, (0.85 * clientWidth) / clientHeight);
    const scene = {
      xaxis: axis(surfaces.titles[0], extent(grids.x)),
      yaxis: axis(surfaces.titles[1], extent(grids.y)),
      zaxis: axis(surfaces.heightTitle(), [0, 1.05 * top]),
      aspectmode: "manual",
      aspectratio: { x: side, y: side, z: 0.7 * side },
      dragmode: "turntable",
      camera: cameraOf(camera),
    };
    return {
      traces: [surface, path, start],
      layout: { scene, legend: { x: 0, y: 1 }, margin: { l: 0, r: 0, t: 0, b: 0 } },
    };
  }

  /** @param {Chart} chart */
  const sceneOf = (chart) => chart.plot._fullLayout?.scene?._scene;

  /** Turn the other charts with this one. Moving a camera is far cheaper than drawing again. @param {Chart} leader */
  async function follow(leader) {
    const camera = sceneOf(leader).getCamera();
    const { relayout } = await loadPlotly();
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

  const charts = COMPARED_LOSSES.map((loss, index) => {
    const chart = new Chart(boxes[index], {
      figure: () => figure(loss, boxes[index]),
      summary: () => descentInWords(surfaces, loss),
      on: {
        plotly_relayouting: () => follow(chart),
        plotly_hover: ({ points }) => surfaces.hover(points[0]),
        plotly_unhover: () => surfaces.hover(null),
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
  const marks = charts.map(({ element }) =>
    element.appendChild(html("div", { class: "hover-mark", hidden: true })),
  );
  store.watch(["camera"], update);

  function showHover() {
    const { grids, hovered } = surfaces;
    COMPARED_LOSSES.forEach((loss, index) => {
      const scene = sceneOf(charts[index]);
      marks[index].hidden = !hovered || !scene || isTurning;
      if (marks[index].hidden || !hovered || !grids) return;
      const [column, row] = hovered;
      const [left, top] = project(scene, [
        grids.x[column],
        grids.y[row],
        partOf(grids, loss)[surfaces.height][row][column],
      ]);
      Object.assign(marks[index].style, { left: `${100 * left}%`, top: `${100 * top}%` });
    });
  }

  return { update, showHover };
}
