// Choosing the data and its features.

import { layerOf, neuronsOf } from "../../figures/parts/race/layer.js";
import { BIAS, RUN_KEYS } from "../../figures/parts/race/state.js";
import { classColor } from "../../shared/chart/classes.js";
import { token } from "../../shared/chart/theme.js";
import { post, request } from "../../shared/net/api.js";
import {
  classCountOf,
  hasTwoCoordinates,
  isDrawable,
  isUpload,
  NO_CHOICES,
} from "../../shared/state/dataset.js";
import { byId, setOptions, setText } from "../../shared/ui/dom.js";
import { offerDownload } from "../../shared/ui/download.js";
import { t } from "../../shared/ui/i18n.js";
import { confirmBriefly } from "../../shared/ui/notices.js";
import { extent, whole } from "../../shared/ui/numbers.js";
import { PRESETS, VIEW_KEYS } from "./state.js";

// The columns that show each real data set's classes best.
/** @type {Record<string, number[]>} */
const TELLING_COLUMNS = {
  iris: [2, 3],
  iris3: [2, 3],
  penguins: [7, 9],
  digits: [42, 21],
  pulsar: [2, 5],
};
// These are too large to fetch for a thumbnail, so a drawing stands for each.
/** @type {Record<string, string>} */
const EMBLEMS = {
  digits: "M24 18h28L35 68M68 24c22-18 36 16 10 17 32 0 14 40-12 21",
  pulsar: "M12 64l10-4 8 5 10-4 8 1 10-48 10 48 8 3 10-5 10 4 12-3",
};

/** @import { State } from "../../shared/state/store.js" */
/** @typedef {import("#api").components["schemas"]["BuiltinInfo"]} Builtin */

/** @param {Builtin} builtin */
async function drawThumbnail({ id, generated }) {
  const canvas = /** @type {HTMLCanvasElement} */ (
    document.querySelector(`[data-thumbnail="${id}"]`)
  );
  const dataset = { id, ...(generated && { size: 90 }) };
  const sample = id in EMBLEMS ? null : await post("points", { dataset });
  const [across, up] = TELLING_COLUMNS[id] ?? [0, 1];
  function draw() {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (!sample) {
      Object.assign(context, { strokeStyle: token("yes"), lineWidth: 4, lineJoin: "round" });
      return context.stroke(new Path2D(EMBLEMS[id]));
    }
    const [xs, ys] = [across, up].map((column) => {
      // With one input, the label goes up.
      const values = sample.x.map((row, index) => row[column] ?? sample.y[index]);
      const [low, high] = extent(values);
      return values.map((value) => (value - low) / (high - low));
    });
    sample.y.forEach((label, index) => {
      context.fillStyle = token(classColor(label));
      context.beginPath();
      context.arc(16 + 88 * xs[index], 76 - 68 * ys[index], 3, 0, 2 * Math.PI);
      context.fill();
    });
  }
  draw();
  addEventListener("appearance", draw);
}

/** @param {import("../../figures/parts/race/player.js").Player} player @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startDataPanel(player) {
  const { store } = player;
  /** @type {Builtin[]} */
  let builtins = [];
  /** @type {string[] | null} */
  let listedFeatures = null;
  offerDownload(player.refresh);
  /** @param {string} data */
  const takesClasses = (data) =>
    builtins.some(({ id, takes_classes }) => id === data && takes_classes);
  /** The number of classes stays for a set that can have so many. @param {string} data */
  const classesFor = (data) => (takesClasses(data) ? classCountOf(store.state) : 2);
  const isOn = (/** @type {State} */ example) => store.matches(example, VIEW_KEYS);
  /** What the latest example set. It is kept while the user changes other things. @type {State} */
  let example = {};
  store.watch(RUN_KEYS, () => {
    example = PRESETS.find(({ state }) => isOn(state))?.state ?? example;
  });

  /** An example's settings were made for its own kind of data. The user's stay. @param {State} next */
  function leaveExample(next) {
    if (isDrawable(store.state) && isDrawable(next)) return {};
    const untouched = Object.keys(example).filter(
      (key) => String(store.state[key]) === String(example[key]),
    );
    example = {};
    return Object.fromEntries(untouched.map((key) => [key, store.defaults[key]]));
  }

  function show() {
    const { state } = store;
    const builtin = builtins.find(({ id }) => id === state.data);
    const count = whole(state.points?.length ?? 0);
    const name =
      player.race && player.race.state.data === state.data ? player.race.sample.name : "…";
    const about = isUpload(state) ? t("The uploaded file {name}.", { name }) : builtin?.description;
    const hasMany = isDrawable(state) && state.classes > 2;
    const given = hasMany
      ? t("Generated points in {count} classes.", { count: state.classes })
      : about;
    const note = state.points ? t("Your own points: {count}.", { count }) : given;
    setText(byId("data-note"), note ?? "");
    byId("data-note").title = builtin?.credit ?? "";
    byId("generator").hidden = state.points !== null || !isDrawable(state);
    byId("class-count").hidden = !state.points && !takesClasses(state.data);
    byId("terms").hidden = !hasTwoCoordinates(state);
    byId("columns").hidden = isDrawable(state) || player.race?.sample.features.length === 1;
    byId("download").hidden = player.refusal?.type !== "not_downloaded";
    const features = player.race?.sample.features;
    if (features && features !== listedFeatures) {
      listedFeatures = features;
      for (const key of ["across", "up"])
        setOptions(byId(`${key}-select`), [...features.entries()]);
    }
  }
  player.onChange(show);
  request("GET", "datasets").then((listed) => {
    builtins = listed;
    builtins.forEach(drawThumbnail);
    show();
  });

  return {
    data: {
      get: () => (store.state.points ? "" : store.state.data),
      set(data) {
        const [across, up] = TELLING_COLUMNS[data] ?? [0, 1];
        const slice = { surfaceX: across, surfaceY: data === "pulsar" ? BIAS : up };
        const chosen = { data, ...NO_CHOICES, ownStart: null, probe: 0, across, up, ...slice };
        if (store.state.points && !PRESETS.some(({ state }) => isOn(state)))
          confirmBriefly(store, t("Your points were replaced. Undo brings them back."));
        store.set({ ...leaveExample(chosen), ...chosen, classes: classesFor(data) });
        player.rewind();
      },
    },
    classes: {
      get: () => classCountOf(store.state),
      set(classes) {
        /** @type {number[][] | null} */
        const drawn = store.state.points;
        if (drawn?.some(([label]) => label >= classes))
          confirmBriefly(store, t("The last classes were merged. Undo parts them again."));
        const points = drawn?.map((point) => point.with(0, Math.min(point[0], classes - 1)));
        store.set({ classes, points: points ?? null, ownStart: null });
        player.rewind();
      },
    },
    terms: {
      set(/** @type {string[]} */ terms) {
        const { ownStart, terms: before } = store.state;
        // Each weight stays with its feature.
        const rearranged = (
          /** @type {import("../../figures/parts/race/layer.js").Neuron} */ { weights, bias },
        ) => {
          const kept = terms.map(
            (term) => (before.includes(term) && weights[2 + before.indexOf(term)]) || 0,
          );
          return { weights: [...weights.slice(0, 2), ...kept], bias };
        };
        store.set({ terms, ownStart: ownStart && layerOf(neuronsOf(ownStart).map(rearranged)) });
      },
    },
  };
}
