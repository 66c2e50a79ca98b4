// Means as areas. Each outcome is a bar, p wide and −log p high, so the bars' area is H(P).
// With a Q, a roof at −log q encloses H(P, Q), and what lies between the bars and the roof is KL.

import { chartBox, chartOf } from "../../shared/chart/chart.js";
import { sized } from "../../shared/chart/theme.js";
import { html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, extent, plain, rounded, roundUp, shortened } from "../../shared/ui/numbers.js";
import { BASES, outcomesView, setValues, UNIT_NAMES, withProbability } from "./outcomes.js";
import { logOf, typesetSums } from "./sums.js";

/** @import { Pen } from "../../shared/chart/pen.js" */
/**
 * @typedef {object} Areas
 * @property {string[][]} outcomes
 * @property {keyof typeof BASES} unit
 * @property {number[]} p
 * @property {number[]} [q]
 * @property {Record<string, number[]>} terms each outcome's area, by the name of the sum
 * @property {Record<string, number>} totals
 */
/** @typedef {ReturnType<typeof barsOf>[number]} Bar */

// Narrower bars get no handles.
const MIN_GRIP = 0.04;
const CHARACTER_PIXELS = 7;
const HATCH_PIXELS = 7;

/** @param {Areas} areas */
function barsOf({ outcomes, p, terms }) {
  let right = 0;
  return p.map((width, index) => {
    const left = right;
    right += width;
    const [height, roof] = [terms.entropy, terms.cross_entropy ?? terms.entropy].map(
      (areas) => areas[index] / width || 0,
    );
    const [name] = outcomes[index];
    return { index, name, width, left, right, middle: left + width / 2, height, roof };
  });
}

/** The bars whose right edge can be dragged. @param {Bar[]} bars */
const withEdges = (bars) =>
  bars.slice(0, -1).filter((bar) => bar.width + bars[bar.index + 1].width >= 2 * MIN_GRIP);

/** @param {Bar[]} bars */
const withRoofs = (bars) => bars.filter(({ width }) => width >= MIN_GRIP && bars.length > 1);

/** Where a height is marked: at the top, if it is off the chart. @param {import("../../shared/chart/pen.js").Frame} frame @param {number} y */
const inSight = (frame, y) => Math.min(y, frame.dataAt(0, frame.box[1] + sized(10))[1]);

/** @param {Pen} pen @param {Bar} bar @param {number} opacity */
function hatchSaving(pen, bar, opacity) {
  const { frame } = pen;
  const [left, right] = [bar.left, bar.right].map((x) =>
    frame.left(clamp(x, frame.xRange[0], frame.xRange[1])),
  );
  const [top, bottom] = [bar.height, bar.roof].map((y) => frame.top(clamp(y, ...frame.yRange)));
  /** @type {number[][]} */
  const points = [];
  // Along each stroke, left + top is constant.
  const first = HATCH_PIXELS * Math.ceil((left + top) / HATCH_PIXELS);
  for (let sum = first; sum < right + bottom; sum += HATCH_PIXELS) {
    const ends = [Math.max(left, sum - bottom), Math.min(right, sum - top)];
    points.push(...ends.map((x) => frame.dataAt(x, sum - x)), [Number.NaN, Number.NaN]);
  }
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  pen.line(xs, ys, { color: "kl", width: 1.25, opacity });
}

/** @param {Pen} pen @param {Bar[]} bars @param {boolean} hasRoof @param {(index: number) => number} strength */
function paintBars(pen, bars, hasRoof, strength) {
  const [xs, ys] = [[0], [0]];
  for (const bar of bars) {
    const { left, right, index } = bar;
    // An infinite bar runs off the top.
    const [height, roof] = [bar.height, bar.roof].map((y) => Math.min(y, 2 * pen.frame.yRange[1]));
    const opacity = strength(index);
    pen.rect(left, 0, right, height, { fill: "entropy", opacity: 0.32 * opacity });
    if (roof > height) pen.rect(left, height, right, roof, { fill: "kl", opacity: 0.45 * opacity });
    if (roof < height) hatchSaving(pen, bar, opacity);
    if (bar.width > 0.004 && left > 0) pen.vertical(left, { color: "panel", width: 2 });
    pen.line([left, right], [height, height], { color: "entropy", opacity });
    xs.push(left, right);
    ys.push(roof, roof);
  }
  if (hasRoof) pen.line([...xs, 1], [...ys, 0], { color: "cross_entropy", width: 3 });
}

/** Its name and width beneath it, and its heights, each in the longest form that has room.
 * @param {Pen} pen @param {Bar} bar @param {boolean} hasRoof @param {string} log */
function labelBar(pen, { left, right, middle, name, width, height, roof }, hasRoof, log) {
  const { frame } = pen;
  const room = Math.round((frame.left(right) - frame.left(left)) / sized(CHARACTER_PIXELS));
  if (room < 3) return;
  /** @param {number} y @param {string[]} forms @param {Parameters<Pen["text"]>[3]} style */
  function write(y, forms, style) {
    const text = forms.find(({ length }) => length <= room + 1);
    if (text) pen.text(middle, y, text, { weight: 650, ...style });
  }
  const [p, cost, base] = [width, roof, height].map((value) => plain(value, 3));
  const [y, floor] = [roof, height].map((value) => inSight(frame, value));
  const isTall = (/** @type {number} */ from, /** @type {number} */ to, pixels = 34) =>
    Math.abs(frame.top(from) - frame.top(to)) > sized(pixels);

  write(0, [shortened(name, room + 1)], { dy: 17 });
  write(0, [`p = ${p}`, p, plain(width, 1)], { dy: 32, color: "muted", weight: 500 });
  const isBeneath = !isTall(y, frame.yRange[1], 28) || (roof < height && isTall(0, y));
  write(y, [`−${log} ${hasRoof ? "q" : "p"} = ${cost}`, cost], {
    dy: isBeneath ? 18 : -18,
    color: hasRoof ? "cross_entropy" : "entropy",
  });
  if (!hasRoof) {
    if (isTall(0, y)) write(y / 2, [`${p} × ${cost}`], { weight: 500 });
    return;
  }
  const forms = [`−${log} p = ${base}`, base];
  if (roof < height ? isTall(y, floor, 10) : isTall(0, floor))
    write(floor, forms, { dy: roof < height ? -11 : 18, color: "entropy" });
  const isCostInside = isBeneath === roof > height;
  if (isTall(y, floor, isCostInside ? 70 : 34))
    write((y + floor) / 2, [roof > height ? t("extra") : t("saved")], { color: "kl" });
}

/** The widths add up to 1, so an area is also a mean height. @param {Pen} pen @param {Areas["totals"]} totals */
function paintMeans(pen, { entropy, cross_entropy: cross }) {
  /** @param {number} y @param {string} name @param {string} color @param {number} dy */
  function level(y, name, color, dy) {
    pen.line([0, 1], [y, y], { color, width: 1, dash: "dash", opacity: 0.45 });
    pen.line([1, pen.frame.xRange[1]], [y, y], { color, width: 2 });
    pen.text(1, y, name, { dx: 8, dy, anchor: "start", color, weight: 650 });
  }
  if (cross === undefined) return level(entropy, "H(P)", "entropy", -10);
  const top = inSight(pen.frame, cross);
  pen.rect(1, entropy, pen.frame.xRange[1], Math.min(cross, pen.frame.yRange[1]), {
    fill: "kl",
    opacity: 0.22,
  });
  level(entropy, "H(P)", "entropy", 11);
  if (top === cross) level(cross, "H(P, Q)", "cross_entropy", -10);
  if (pen.frame.top(entropy) - pen.frame.top(top) > sized(14))
    pen.text(1, (entropy + top) / 2, "KL", { dx: 8, anchor: "start", color: "kl", weight: 650 });
}

/** @param {Areas} areas @param {HTMLElement} box */
function axesOf(areas, box) {
  const seen = barsOf(areas).filter(({ width }) => width > 1e-4);
  const [, tallest] = extent(seen.flatMap(({ height, roof }) => [height, roof]));
  const top = roundUp(1.15 * Math.max(tallest, Math.log(4) / Math.log(BASES[areas.unit])));
  const step =
    top / ([4, 3, 5].find((count) => /^[125]e/.test(rounded(top / count, 9).toExponential())) ?? 4);
  // Room for the names beneath the bars and for the means beside them, in shares of the axes.
  const below = sized(44) / Math.max(100, box.clientHeight - sized(45));
  const beside = sized(58) / Math.max(100, box.clientWidth - sized(104));
  return {
    traces: [],
    layout: {
      xaxis: {
        title: t("Width: how often it happens"),
        range: [-0.02, 1 + beside],
        tickvals: [],
        zeroline: false,
        showline: false,
      },
      yaxis: {
        title: t("Height: surprise ({unit})", { unit: UNIT_NAMES[areas.unit] }),
        range: [-below * top, top],
        tickvals: [0, 1, 2, 3, 4, 5].map((count) => rounded(count * step, 9)),
        showgrid: false,
        showline: false,
      },
      margin: { b: 22, l: 36 },
    },
  };
}

/**
 * The picture with its sums beneath. Pointing at a bar or at a term lights up both.
 * @template {{outcomes: string[][]}} S
 * @param {HTMLElement} element @param {import("../../shared/state/store.js").Store<S>} store
 * @param {{table: object, label: string, keys: string[], digits: number, ask: (state: S) => Promise<Areas>}} options
 */
export function drawAreas(element, store, { table, label, keys, digits, ask }) {
  const box = chartBox("area", label, 21);
  const sums = html("div", { class: "sums result" });
  element.append(box, sums);

  /** The outcomes that are pointed at. @type {number[]} */
  let pointed = [];
  /** @param {number[]} indices */
  function point(indices) {
    if (String(indices) === String(pointed)) return;
    pointed = indices;
    typeset.light(indices);
    chart.repaint();
  }
  const typeset = typesetSums(sums, keys, Math.min(digits, 4), point);
  // A page may move the sums elsewhere, so they have a view of their own.
  outcomesView(sums, store, table, ask, typeset.show);
  const view = outcomesView(element, store, table, ask);

  /** @param {Areas} areas @returns {import("../../shared/chart/gestures.js").Handle[]} */
  function handles(areas) {
    const { p, q, unit } = areas;
    const bars = barsOf(areas);
    const edges = withEdges(bars).map(({ index, left, right, width }) => ({
      x: right,
      y: 0,
      move(/** @type {number} */ x) {
        const both = width + p[index + 1];
        const own = clamp(rounded(x - left), 0, both);
        setValues(store, 1, p.with(index, own).with(index + 1, rounded(both - own, 12)));
      },
    }));
    const roofs = withRoofs(bars).map(({ index, middle, roof }) => ({
      x: middle,
      y: chart.frame ? inSight(chart.frame, roof) : roof,
      move(/** @type {number} */ _x, /** @type {number} */ y) {
        const wanted = Number((BASES[unit] ** -Math.max(0, y)).toPrecision(2));
        setValues(store, q ? 2 : 1, withProbability(q ?? p, index, wanted));
      },
    }));
    return [...edges, ...roofs];
  }

  const chart = chartOf(view, box, {
    figure: (areas) => axesOf(areas, box),
    handles,
    paint(pen, areas) {
      const bars = barsOf(areas);
      const wide = bars.filter(({ width }) => width > 0);
      const [lit, hasRoof] = [new Set(pointed), Boolean(areas.q)];
      paintBars(pen, wide, hasRoof, (index) => (lit.has(index) ? 1.6 : lit.size ? 0.45 : 1));
      paintMeans(pen, areas.totals);
      for (const bar of wide) labelBar(pen, bar, hasRoof, logOf(areas.unit));
      for (const { right } of withEdges(bars)) pen.handle(right, 0);
      for (const { middle, roof } of withRoofs(bars))
        pen.handle(middle, inSight(pen.frame, roof), hasRoof ? "cross_entropy" : "entropy");
    },
  });

  /** @param {PointerEvent} event */
  function pointAtBar({ clientX, buttons, type }) {
    if (!chart.frame || !view.shown || (buttons && type === "pointermove")) return;
    const [x] = chart.frame.dataAt(clientX - box.getBoundingClientRect().left, 0);
    const bar = barsOf(view.shown.reply).find(({ left, right }) => left <= x && x < right);
    point(bar ? [bar.index] : []);
  }
  box.addEventListener("pointermove", pointAtBar);
  box.addEventListener("pointerdown", pointAtBar);
  // A finger leaves as soon as it has tapped.
  box.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || point([]));
  box.addEventListener("blur", () => point([]));
}
