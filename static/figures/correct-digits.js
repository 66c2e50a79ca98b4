// Correct digits against the logit. The axis is asinh(x): logarithmic on both sides of 0.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { lineKey } from "../shared/chart/plotly.js";
import { sized } from "../shared/chart/theme.js";
import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { SCALES } from "../shared/ui/controls.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, percent, plain } from "../shared/ui/numbers.js";

export { controls, page, table } from "./parts/float-types.js";
export const parts = ["digits"];

const [logitAt] = SCALES.asinh;
/** @typedef {import("../shared/chart/pen.js").LineStyle} LineStyle */
/** @typedef {import("../shared/net/api.js").ReplyOf<"stability/digits">} Digits */
/** @type {LineStyle} */
const SECOND = { color: "yes", width: 2, dash: "dash" };
// The safe form is drawn first and wide, so that the others show on top of it.
/** @type {Record<string, [string, LineStyle]>} */
const FORMS = {
  stable: [t("Safe"), { color: "cross_entropy", width: 6, opacity: 0.4 }],
  naive: [t("Plain"), { color: "no", width: 1.75 }],
  simplified: [t("Simplified"), SECOND],
  mirror: [t("Mirror"), SECOND],
};

/** @param {Digits} shown */
const names = ({ digits }) => Object.keys(FORMS).filter((name) => name in digits);
/** @param {Digits} shown */
const reach = ({ logits }) => Math.asinh(logits[logits.length - 1]);

/** @type {import("../shared/ui/figure.js").Draw<typeof import("./parts/float-types.js").table>} */
export function draw(element, store) {
  const box = chartBox("digits", t("Correct digits of each form against the logit"), 14);
  element.append(box);
  const isNarrow = () => box.clientWidth < sized(640);

  const view = new View(store, {
    within: element,
    keys: ["function", "label", "dtype"],
    ask: ({ function: name, label, dtype }) =>
      post("stability/digits", { function: name, label, dtype }),
    show() {},
  });

  /** @param {Digits} shown */
  function figure(shown) {
    const sizes = isNarrow() ? [10, 1000] : [1, 10, 100, 1000, 10_000, 100_000];
    const ticks = [0, ...sizes, ...sizes.map((size) => -size)];
    const xaxis = {
      title: t("Logit z"),
      range: [-reach(shown), reach(shown)],
      tickvals: ticks.map(Math.asinh),
      ticktext: ticks.map((tick) => plain(tick)),
      fixedrange: true,
    };
    const top = shown.most_digits;
    const yaxis = {
      title: t("Correct digits"),
      range: [-0.05 * top, 1.7 * top],
      fixedrange: true,
    };
    const traces = names(shown).map((name) => lineKey(...FORMS[name]));
    return { traces, layout: { xaxis, yaxis, margin: { r: 26 } } };
  }

  /** @param {import("../shared/chart/pen.js").Pen} pen @param {Digits} shown */
  function paint(pen, shown) {
    const { rounds_to_one: rounds, overflows } = shown.breaking_points;
    /** @type {[number, string, number][]} */
    const marks = [
      [-overflows, t("exp overflows at {x}", { x: plain(-overflows) }), 9],
      [rounds, t("σ rounds to 1 at {x}", { x: plain(rounds) }), 24],
    ];
    if (shown.digits.mirror)
      marks.push([overflows, t("exp overflows at {x}", { x: overflows }), 9]);
    for (const [x, text, dy] of marks) {
      pen.vertical(Math.asinh(x), { color: "edge", width: 1, dash: "dot" });
      /** @type {{dx?: number, anchor?: "start" | "end"}} */
      const side = isNarrow() ? {} : { dx: x < 0 ? -5 : 5, anchor: x < 0 ? "end" : "start" };
      pen.text(Math.asinh(x), pen.frame.yRange[1], text, { dy, color: "muted", ...side });
    }
    const positions = shown.logits.map(Math.asinh);
    for (const name of names(shown)) pen.line(positions, shown.digits[name], FORMS[name][1]);
    const at = clamp(Math.asinh(store.state.logit), -reach(shown), reach(shown));
    // Above every curve, so that its height is not read as a number of digits.
    const top = 1.15 * shown.most_digits;
    pen.line([at, at], [0, top], { color: "ink", width: 1 });
    pen.handle(at, top);
  }

  const move = (/** @type {number} */ x) => store.set({ logit: logitAt(x) });
  /** @param {Digits} shown */
  function summary(shown) {
    const shares = names(shown).map((name) => {
      const kept = shown.digits[name].filter((digits) => digits >= shown.most_digits / 2);
      return `${FORMS[name][0]} ${percent(kept.length / shown.logits.length, 0)}`;
    });
    return t(
      "Each form gets at least half of its digits right on this share of the logits shown: {shares}.",
      {
        shares: shares.join(", "),
      },
    );
  }
  const handles = () => [{ x: null, y: null, move }];
  const chart = chartOf(view, box, { figure, paint, handles, summary });
  store.watch(["logit"], () => chart.repaint());
}
