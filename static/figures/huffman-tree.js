// The Huffman tree, merge by merge.

import { chartBox, chartOf } from "../shared/chart/chart.js";
import { sized } from "../shared/chart/theme.js";
import { busyWith, pause } from "../shared/state/activity.js";
import { integer } from "../shared/state/schema.js";
import { all, html, setText } from "../shared/ui/dom.js";
import { slider } from "../shared/ui/fields.js";
import { t } from "../shared/ui/i18n.js";
import { clamp, parseTyped, plain, precise, shortened } from "../shared/ui/numbers.js";
import { actionButton } from "./parts/button.js";
import { MAX_OUTCOMES, outcomesView } from "./parts/outcomes.js";
import { askHuffman, SOURCE, SOURCE_CONTROLS } from "./parts/source.js";

/** @import { StateOf, Store, Table } from "../shared/state/store.js" */
/** @typedef {Awaited<ReturnType<typeof askHuffman>>} Coding */
/** @typedef {{label: string, p: number, size: number, made: number, level: number, children: TreeNode[], row: number, word: string}} TreeNode */

// A larger tree shows its last merges, with the earlier ones folded into its leaves.
const MAX_LEAVES = 48;
const BUILD_MILLISECONDS = 6000;
const LONGEST_PAUSE_MILLISECONDS = 1400;

/** @satisfies {Table} */
export const table = { ...SOURCE, merges: [MAX_OUTCOMES, integer(0, MAX_OUTCOMES)] };
export const page = { path: "entropy", state: { view: "huffman" } };
export const controls = { ...SOURCE_CONTROLS, merges: mergesSlider, build: buildButton };
export const parts = ["tree"];

/** How many merges there are, how many are folded away, and how many are shown as done.
 * @param {import("../shared/state/store.js").State} state */
function progressOf({ outcomes, evenness, merges }) {
  const possible = outcomes.filter(
    (/** @type {string[]} */ row) => evenness > 0 || parseTyped(row[1]) > 0,
  );
  const total = evenness === -1 ? 0 : Math.max(0, possible.length - 1);
  const folded = Math.max(0, total + 1 - MAX_LEAVES);
  return { total, folded, done: clamp(merges, folded, total) };
}

/** A finished tree stays finished when outcomes are added. @param {Store} store @param {number} merges */
function showMerges(store, merges) {
  store.set({ merges: merges >= progressOf(store.state).total ? MAX_OUTCOMES : merges });
}

/** @param {Store} store @param {string} key */
function mergesSlider(store, key) {
  const field = slider(
    t("Merges"),
    { min: 0, max: MAX_OUTCOMES, step: 1 },
    { get: () => progressOf(store.state).done, set: (merges) => showMerges(store, merges) },
  )(store, key);
  store.watch(["outcomes", "evenness"], (state) => {
    const { folded, total, done } = progressOf(state);
    Object.assign(all('[type="range"]', field)[0], { min: folded, max: total, value: done });
  });
  return field;
}

/** Plays the merges, until anything else changes the tree. @param {Store} store @param {string} key */
function buildButton(store, key) {
  /** The build under way, with the merges that it has shown. @type {{merges: number} | null} */
  let running = null;
  const stop = () => {
    running = null;
  };
  store.watch(["outcomes", "evenness"], stop);
  store.watch(["merges"], ({ merges }) => merges === running?.merges || stop());
  store.onJump(stop);

  async function build() {
    const { folded, total } = progressOf(store.state);
    const run = { merges: folded };
    running = run;
    for (; running === run; run.merges += 1) {
      showMerges(store, run.merges);
      if (run.merges >= total) return;
      await pause(Math.min(LONGEST_PAUSE_MILLISECONDS, BUILD_MILLISECONDS / (total - folded + 1)));
    }
  }
  return actionButton(t("Build it"), () => busyWith(build()), { class: "primary" })(store, key);
}

/** @param {Coding} coding @returns {{nodes: TreeNode[], leaves: TreeNode[], folded: number}} */
function treeOf({ outcomes, probabilities, huffman }) {
  const folded = Math.max(0, huffman.merges.length + 1 - MAX_LEAVES);
  /** @type {TreeNode[]} */
  const nodes = outcomes.map(([name], index) => ({
    label: shortened(name, 12),
    p: probabilities[index],
    size: 1,
    made: 0,
    level: 0,
    children: [],
    row: 0,
    word: "",
  }));
  huffman.merges.forEach(({ zero, one, probability }, index) => {
    const pair = [nodes[zero], nodes[one]];
    const size = pair[0].size + pair[1].size;
    const children = index < folded ? [] : pair;
    const label =
      size <= 3 ? pair.map((node) => node.label).join("+") : t("{count} outcomes", { count: size });
    nodes.push({
      label,
      p: probability,
      size,
      made: index + 1,
      level: Math.max(0, ...children.map((node) => node.level + 1)),
      children,
      row: 0,
      word: "",
    });
  });
  /** @type {TreeNode[]} */
  const leaves = [];
  (function place(/** @type {TreeNode} */ node, /** @type {string} */ word) {
    node.word = word;
    for (const [bit, child] of node.children.entries()) place(child, word + bit);
    node.row = node.children.length
      ? (node.children[0].row + node.children[1].row) / 2
      : leaves.push(node) - 1;
  })(
    huffman.merges.length ? nodes[nodes.length - 1] : nodes[huffman.codes.indexOf("0")],
    huffman.merges.length ? "" : "0",
  );
  return { nodes, leaves, folded };
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store, { digits }) {
  const story = html("p", { class: "story", "data-slot": "huffmanStory" });
  const box = chartBox("tree", t("The Huffman tree"), 17);
  element.append(story, box);

  /** @param {StateOf<typeof table>} state */
  async function ask(state) {
    const coding = await askHuffman(state);
    return { ...coding.huffman, ...treeOf(coding) };
  }
  /** @typedef {Awaited<ReturnType<typeof ask>>} Tree */
  const doneIn = (/** @type {Tree} */ tree) =>
    clamp(store.state.merges, tree.folded, tree.merges.length);

  /** @param {Tree} tree */
  function storyOf(tree) {
    const { expected_length: length, entropy, merges } = tree;
    const done = doneIn(tree);
    if (done === tree.merges.length) {
      return t(
        "Read each word from the root to its leaf. The mean length is {length} bits, against an entropy of {entropy}.",
        { length: plain(length, digits + 1), entropy: plain(entropy, digits + 1) },
      );
    }
    if (done === 0) return t("Every outcome starts alone. Each step joins the two least likely.");
    const { zero, one, probability } = merges[done - 1];
    return t("The two least likely, {first} and {second}, join into one with probability {p}.", {
      first: tree.nodes[zero].label,
      second: tree.nodes[one].label,
      p: precise(probability, 3),
    });
  }

  /** @param {import("../shared/chart/pen.js").Pen} pen @param {Tree} tree */
  function paint(pen, tree) {
    const done = doneIn(tree);
    const merged = tree.nodes.filter((node) => node.children.length && node.made <= done);
    const isRoomy = pen.frame.left(1) - pen.frame.left(0) > sized(52);
    for (const { children, level, row, made } of merged) {
      const style =
        made === done && made < tree.merges.length
          ? { color: "yes", width: 3 }
          : { color: "edge", width: 1.5 };
      for (const child of children)
        pen.line([child.level, level, level], [child.row, child.row, row], style);
    }
    for (const { children, level, row, p } of merged) {
      for (const [bit, child] of children.entries())
        pen.text(level, child.row, String(bit), { dx: -9, color: "yes", weight: 700 });
      pen.dot(level, row, { fill: "ink", radius: 3.5 });
      if (isRoomy)
        pen.text(level, row, precise(p, 2), { dx: 7, dy: -9, anchor: "start", color: "muted" });
    }
    for (const { label, p, row, word, size } of tree.leaves) {
      pen.dot(0, row, { fill: "truth", radius: 4 });
      const code = done === tree.merges.length ? `  →  ${word}${size > 1 ? "…" : ""}` : "";
      pen.text(0, row, `${label} (${precise(p, 2)})${code}`, { dx: -10, anchor: "end" });
    }
  }

  /** @param {Tree} tree */
  function figure(tree) {
    const levels = Math.max(1, tree.nodes[tree.nodes.length - 1].level) + 0.5;
    const longest = Math.max(...tree.leaves.map(({ label, word }) => label.length + word.length));
    const labelShare = Math.min(0.62, sized(105 + 8 * longest) / box.clientWidth);
    const xaxis = { visible: false, range: [(-levels * labelShare) / (1 - labelShare), levels] };
    return {
      traces: [],
      layout: {
        xaxis,
        yaxis: { visible: false, range: [tree.leaves.length - 0.3, -0.7] },
        margin: { l: 0, r: 0, b: 0 },
      },
    };
  }

  const view = outcomesView(element, store, SOURCE, ask, (tree) => {
    box.style.setProperty("--height", `${Math.max(14, 1.12 * tree.leaves.length)}rem`);
    setText(story, storyOf(tree));
    chart.redraw();
  });
  const chart = chartOf(view, box, { figure, paint });
  store.watch(["merges"], () => {
    if (view.shown) setText(story, storyOf(view.shown.reply));
    chart.repaint();
  });
}
