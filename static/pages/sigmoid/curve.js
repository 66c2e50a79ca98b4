// One logit: its place on the curve, its odds and its slope.

import { Chart } from "../../shared/chart/chart.js";
import { newest, post, remembering } from "../../shared/net/api.js";
import { PATIENCE_MILLISECONDS, View } from "../../shared/net/view.js";
import { number } from "../../shared/state/schema.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, evenly, parseNumber, reachFor, rounded, typable } from "../../shared/ui/numbers.js";
import { markOutdated } from "../../shared/ui/outdated.js";
import { curveStory } from "./stories.js";
import { curveSlots } from "./working.js";

// Beyond this the output is within 1% of 0 or 1.
const SATURATION = Math.log(99);

/** @param {import("../../shared/state/store.js").Store} store @param {() => void} refreshControls */
export function startCurve(store, refreshControls) {
  const curveOf = remembering("sigmoid");
  let point = null;
  let shape = null;
  /** The odds or probability that was entered, until its point is shown or something else sets the logit.
   * @type {{name: string, value: number, logit?: number} | null} */
  let typed = null;

  const view = new View(store, {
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

  /** @param {import("../../shared/chart/pen.js").Pen} pen */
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

  const convert = newest(async () => {
    const asked = typed;
    if (!asked) return;
    const dimming = setTimeout(() => markOutdated(convert, "waiting"), PATIENCE_MILLISECONDS);
    try {
      const { logits } = await post("logit", { [asked.name]: [asked.value] });
      if (asked !== typed) return;
      asked.logit = logits[0];
      store.set({ logit: asked.logit });
      await view.current();
    } finally {
      clearTimeout(dimming);
      markOutdated(convert, null);
      if (asked === typed) typed = null;
      refreshControls();
    }
  });
  store.watch(["logit"], ({ logit }) => {
    if (logit !== typed?.logit) typed = null;
  });

  /** @param {string} name in a request to /logit @param {string} key in `point` @param {number} most */
  const converting = (name, key, most) => ({
    check: number(0, most),
    get: () => (typed?.name === name ? typed.value : point?.[key]),
    set(/** @type {number} */ value) {
      typed = { name, value };
      convert();
    },
    write(/** @type {number} */ value) {
      const text = typable(value);
      // Only an infinite logit reaches either end.
      const isRounded = typed?.name !== name && Number.isFinite(point?.logit);
      return isRounded && [0, most].includes(parseNumber(text)) ? `≈${text}` : text;
    },
  });
  return {
    odds: converting("odds", "odds", Infinity),
    probability: converting("probabilities", "p", 1),
  };
}
