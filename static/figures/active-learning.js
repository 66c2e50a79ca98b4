// A model that chooses which digits are labelled, against labels chosen by chance.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { newest, post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { number, oneOf } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { choices } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { fixed, mean, percent } from "../shared/ui/numbers.js";
import { Pixels } from "./parts/digits/pixels.js";
import { timeline } from "./parts/timeline.js";

/** @typedef {import("../shared/net/api.js").ReplyOf<"train/active">} Reply */
/** @typedef {Reply["runs"][number]["rule"]} Rule */

/** With two classes, the smallest margin is the highest entropy.
 * @type {Record<string, {among?: string[], rules: Rule[], first: number, last: number, lowest: number}>} */
const POOLS = {
  pair: { among: ["3", "8"], rules: ["random", "entropy"], first: 2, last: 20, lowest: 0.7 },
  all: { rules: ["random", "entropy", "margin"], first: 10, last: 60, lowest: 0.55 },
};
/** @type {Record<Rule, {name: string, style: import("../shared/chart/pen.js").LineStyle}>} */
const RULES = {
  random: { name: t("At random"), style: { color: "muted", dash: "dash" } },
  entropy: { name: t("Highest entropy"), style: { color: "yes" } },
  margin: { name: t("Smallest margin"), style: { color: "no", dash: "dashdot" } },
};
const TRAINING = { dataset: { id: "digits" }, standardize: false };
// With six, luck alone can put entropy well ahead of chance on ten digits.
const SEEDS = 12;

export const page = { path: "digits", state: { view: "active" } };
/** `asked` is the share of the questions that have been answered.
 * @satisfies {import("../shared/state/store.js").Table} */
export const table = { pool: ["pair", oneOf("pair", "all")], asked: [0, number(0, 1)] };

/** @param {import("../shared/state/store.js").State} state */
const answered = ({ pool, asked }) => Math.floor(asked * (POOLS[pool].last - POOLS[pool].first));
/** @param {import("../shared/state/store.js").State} state */
const labels = (state) => POOLS[state.pool].first + answered(state);

/** @type {Record<string, import("../shared/ui/fields.js").Control>} */
export const controls = {
  asked: (store, key) =>
    timeline(store, key, (state) => t("{count} labels", { count: labels(state) })),
  pool: choices(t("Digits to tell apart"), [
    ["pair", t("3 against 8")],
    ["all", t("All ten digits")],
  ]),
};
export const parts = ["next-questions", "accuracy-by-labels"];

/** Shows the digit that a rule asks about next. @param {Rule} rule */
function card(rule) {
  const pixels = new Pixels("ink");
  const [shares, numbers] = [html("div", { class: "shares" }), html("span")];
  const element = html(
    "div",
    { class: "asking", style: `--rule: var(--${RULES[rule].style.color})`, hidden: true },
    html("strong", {}, RULES[rule].name),
    pixels.canvas,
    shares,
    numbers,
  );
  /** @type {Reply["runs"][number]["questions"][number] | undefined} */
  let shown;
  /** @param {Reply} reply @param {number} step */
  function show({ runs, classes }, step) {
    const question = runs.find((run) => run.rule === rule)?.questions[step];
    if (question === shown) return;
    shown = question;
    element.hidden = !question;
    if (!question) return;
    const { inputs, label, probabilities, entropy, margin } = question;
    pixels.show(inputs ?? []);
    const bars = probabilities.map((q, at) => {
      const spoken = { role: "img", "aria-label": `${classes[at]}: ${percent(q, 0)}` };
      return html("span", { style: `--share: ${q}`, ...spoken }, classes[at]);
    });
    shares.replaceChildren(...bars);
    const lines = [
      t("Entropy {bits} bits", { bits: fixed(entropy) }),
      ...(classes.length > 2 ? [t("Lead {margin}", { margin: fixed(margin) })] : []),
      t("Its label: {digit}", { digit: classes[label] }),
    ];
    setText(numbers, lines.join("\n"));
  }
  return { element, show };
}

/** Each rule's mean accuracy over the seeds, up to this step. @param {Reply[]} replies @param {number} step */
const curvesOf = (replies, step) =>
  replies[0].runs.map(({ rule, accuracy }, run) => {
    const y = accuracy
      .slice(0, step + 1)
      .map((_, at) => mean(replies.map(({ runs }) => runs[run].accuracy[at])));
    return { x: y.map((_, at) => replies[0].first_rows.length + at), y, ...RULES[rule] };
  });

/** @param {ReturnType<typeof curvesOf>} curves chance's first @param {number} step */
function storyOf(curves, step) {
  const [chance, ...rules] = curves;
  if (step === 0)
    return t(
      "With one label for each digit, the model reads {random} of unseen digits rightly. Play answers its questions, one label at a time.",
      { random: percent(chance.y[0]) },
    );
  // One point of a curve is too much a matter of luck to judge a rule by.
  const gain = (/** @type {number[]} */ y) => mean(y.slice(1)) - mean(chance.y.slice(1));
  const told = (/** @type {string} */ name, /** @type {number} */ points) =>
    t("{name} {points} percentage points", {
      name,
      points: (points > 0 ? "+" : "") + fixed(points, 1),
    });
  return t(
    "Accuracy with {count} labels: {scores}. Averaged along the curve, and against labelling at random: {gains}.",
    {
      count: chance.x[step],
      scores: curves.map(({ name, y }) => `${name} ${percent(y[step])}`).join(", "),
      gains: rules.map(({ name, y }) => told(name, 100 * gain(y))).join(", "),
    },
  );
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const cards = POOLS.all.rules.map(card);
  const askings = html(
    "div",
    { "data-control": "next-questions" },
    html("p", { class: "hint" }, t("Each rule has its own model. It asks next about this digit:")),
    html("div", { class: "askings result" }, ...cards.map((one) => one.element)),
  );
  const box = chartBox("accuracy-by-labels", t("Test accuracy against the number of labels"), 20);
  const story = html("p", { class: "story" });
  element.append(html("div", { class: "active-learning" }, askings, box), story);

  /** By seed. They come one at a time, so that a slow engine soon has something to show.
   * @type {Record<string, Reply[]>} */
  const known = { pair: [], all: [] };
  /** @param {string} pool */
  async function addSeed(pool) {
    const { among, rules, first, last } = POOLS[pool];
    const seed = known[pool].length;
    // One more, since the last picture too is of the question that comes next.
    const asking = { among, rules, questions: last - first + 1, with_inputs: seed === 0 };
    known[pool][seed] = await post("train/active", { ...TRAINING, ...asking, seed });
  }
  const askOn = newest(async () => {
    const { pool } = store.state;
    if (known[pool].length === SEEDS) return;
    await addSeed(pool);
    view.refresh();
  });

  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    async ask(state) {
      if (known[state.pool].length === 0) await addSeed(state.pool);
      const [replies, step] = [known[state.pool], answered(state)];
      return { ...POOLS[state.pool], replies, step, curves: curvesOf(replies, step) };
    },
    show({ replies, step, curves }) {
      for (const one of cards) one.show(replies[0], step);
      const runs = t("Runs averaged: {runs} of {seeds}.", { runs: replies.length, seeds: SEEDS });
      setText(story, `${storyOf(curves, step)} ${runs}`);
      askOn();
    },
  });
  chartOf(view, box, {
    figure: ({ first, last, lowest }) => ({
      traces: [],
      layout: {
        xaxis: { title: t("Labels given"), range: [first - 0.5, last + 0.5] },
        yaxis: { title: t("Mean test accuracy"), range: [lowest, 1], tickformat: ".0%" },
        margin: { l: 60 },
      },
    }),
    lines: ({ curves }) => curves,
    paint(pen, { curves, step }) {
      for (const { x, y, style } of curves) pen.dot(x[step], y[step], { fill: style.color });
    },
  });
}
