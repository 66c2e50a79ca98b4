// One logit: its place on the curve, its odds and its slope.

import { Chart } from "../shared/chart/chart.js";
import { newest, post, remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { number } from "../shared/state/schema.js";
import { fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, evenly, reachFor, rounded } from "../shared/ui/numbers.js";
import { curveStory } from "./stories.js";
import { curveSlots } from "./working.js";

// Beyond this the output is within 1% of 0 or 1.
const SATURATION = Math.log(99);

/** @param {import("../shared/state/store.js").Store} store @param {() => void} refreshControls */
export function startCurve(store, refreshControls) {
  const curveOf = remembering("sigmoid");
  let point = null;
  let shape = null;

  new View(store, {
    tabs: ["curve"],
    keys: ["logit"],
    async ask({ logit }) {
      const reach = reachFor(10, [logit]);
      const logits = [-reach, ...evenly(-10, 10, 161), reach];
      const [curve, at, { region }] = await Promise.all([
        curveOf({ logits }),
        post("sigmoid", { logits: [logit, -logit] }),
        post("sigmoid/neuron", { input: logit }),
      ]);
      const [[p, q], [slope], [odds, inverse]] = [at.probabilities, at.derivatives, at.odds];
      return {
        shape: { logits, reach, ...curve },
        point: { logit, region, p, q, slope, odds, inverse },
      };
    },
    show(reply) {
      ({ shape, point } = reply);
      fillSlots({ ...curveSlots(point), curveStory: curveStory(point) });
      refreshControls();
      for (const chart of charts) chart.update();
    },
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

  /** The odds or probability that was entered, until something else sets the logit. */
  let typed = null;
  const convert = newest(async () => {
    const asked = typed;
    if (!asked) return;
    const { logits } = await post("logit", asked);
    if (asked === typed) store.set({ logit: logits[0] });
  });
  store.watch(["logit"], () => {
    typed = null;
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
