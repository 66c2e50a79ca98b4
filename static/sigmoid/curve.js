// One logit: its place on the curve, its odds and its slope.

import { Chart } from "../shared/chart/chart.js";
import { newest, post, remembering } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { number } from "../shared/state/schema.js";
import { fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, evenly, percent, plain, precise, reachFor, rounded } from "../shared/ui/numbers.js";

// Beyond this the output is within 1% of 0 or 1.
const SATURATION = Math.log(99);

/** @param {{logit: number, p: number, q: number, slope: number, odds: number, inverse: number}} point */
function story({ logit, p, q, slope, odds, inverse }) {
  if (!Number.isFinite(logit))
    return t("Only an infinite logit gives certainty, and there the slope is exactly 0.");
  if (slope === 0)
    return t(
      "The other answer's probability is not 0, but it is too small for a 64-bit number to hold.",
    );
  if (Math.abs(logit) > SATURATION) {
    return t(
      "The sigmoid is saturated: the other answer's probability is only {rest}, and the slope is {slope}. Moving the logit now changes almost nothing.",
      {
        rest: precise(Math.min(p, q), 3),
        slope: precise(slope, 3),
      },
    );
  }
  if (logit === 0)
    return t("At logit 0 yes and no are equally likely, and the slope is at its ceiling of 1/4.");
  const values = { times: precise(Math.max(odds, inverse), 3), p: percent(p) };
  return logit > 0
    ? t(
        "Yes is {times} times as likely as no, so the probability of yes is {p}. Drag along the curve.",
        values,
      )
    : t(
        "No is {times} times as likely as yes, so the probability of yes is {p}. Drag along the curve.",
        values,
      );
}

/** @param {import("../shared/state/store.js").Store} store @param {() => void} refreshControls */
export function startCurve(store, refreshControls) {
  const curveOf = remembering("sigmoid");
  let point = null;
  let shape = null;

  keepLive(store, "curve", ["logit"], async ({ logit }) => {
    const reach = reachFor(10, [logit]);
    const logits = [-reach, ...evenly(-10, 10, 161), reach];
    const [curve, at] = await Promise.all([
      curveOf({ logits }),
      post("sigmoid", { logits: [logit, -logit] }),
    ]);
    shape = { logits, reach, ...curve };
    const [[p, q], [slope], [odds, inverse]] = [at.probabilities, at.derivatives, at.odds];
    point = { logit, p, q, slope, odds, inverse };
    const numbers = Object.entries(point).map(([name, value]) => [name, precise(value, 6)]);
    fillSlots({ ...Object.fromEntries(numbers), x: plain(logit), curveStory: story(point) });
    refreshControls();
    for (const chart of charts) chart.update();
  });

  /** @param {import("../shared/chart/pen.js").Pen} pen */
  function shadeSaturation(pen) {
    const [bottom, top] = pen.frame.yRange;
    for (const side of [-1, 1]) {
      pen.rect(side * SATURATION, bottom, side * 2 * shape.reach, top, {
        fill: "plateau",
        opacity: 0.13,
      });
      pen.text((side * (SATURATION + shape.reach)) / 2, 0.42 * top, t("saturated"), {
        color: "muted",
      });
    }
  }

  /** @param {string} id @param {string} values @param {Record<string, any>} yaxis @param {(pen: any, x: number) => void} mark */
  const chartOf = (id, values, yaxis, mark) =>
    new Chart(id, {
      figure: () =>
        shape && {
          traces: [],
          layout: {
            xaxis: { title: t("Logit x"), range: [-shape.reach, shape.reach] },
            yaxis,
            margin: { l: 58 },
          },
        },
      underlay: shadeSaturation,
      lines: () => [{ x: shape.logits, y: shape[values], style: { color: "ink", width: 2.5 } }],
      paint: (pen) => mark(pen, clamp(point.logit, ...pen.frame.xRange)),
      handles: () => [{ x: null, y: null, move: (x) => store.set({ logit: rounded(x) }) }],
    });

  const charts = [
    chartOf(
      "curve",
      "probabilities",
      { title: t("Probability σ(x)"), range: [-0.06, 1.06] },
      (pen, x) => {
        const ends = [-2.5, 2.5];
        pen.line([pen.frame.xRange[0], x, x], [point.p, point.p, -1], {
          color: "edge",
          width: 1,
          dash: "dot",
        });
        pen.line(
          ends.map((d) => x + d),
          ends.map((d) => point.p + d * point.slope),
          { color: "yes", width: 1.75 },
        );
        pen.handle(x, point.p, "yes");
      },
    ),
    chartOf("slope", "derivatives", { title: t("Slope σ′(x)"), range: [-0.03, 0.31] }, (pen, x) => {
      pen.horizontal(0.25, { color: "edge", width: 1, dash: "dash" });
      pen.text(pen.frame.xRange[0], 0.25, t("ceiling 1/4"), {
        dx: 6,
        dy: -9,
        anchor: "start",
        color: "muted",
      });
      pen.handle(x, point.slope, "yes");
    }),
  ];

  let typed = null;
  const convert = newest(async (isStale) => {
    const { logits } = await post("logit", typed);
    if (!isStale()) store.set({ logit: logits[0] });
  });
  const converting = (/** @type {string} */ name) => (/** @type {number} */ value) => {
    typed = { [name]: [value] };
    convert();
  };
  return {
    odds: { get: () => point?.odds, set: converting("odds"), check: number(0, Infinity) },
    probability: { get: () => point?.p, set: converting("probabilities"), check: number(0, 1) },
  };
}
