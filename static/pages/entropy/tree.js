// The Huffman tree, merge by merge.

import { Chart } from "../../shared/chart/chart.js";
import { sized } from "../../shared/chart/theme.js";
import { busyWith, pause } from "../../shared/state/activity.js";
import { byId, fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { plain, precise, shortened } from "../../shared/ui/numbers.js";
import { TABLE } from "./state.js";

// A larger tree shows its last merges, with the earlier ones folded into its leaves.
const MOST_LEAVES = 48;
const BUILD_MILLISECONDS = 6000;
const LONGEST_PAUSE_MILLISECONDS = 1400;

/** @typedef {{label: string, p: number, size: number, made: number, level: number, children: TreeNode[], row?: number, word?: string}} TreeNode */

/** @param {import("./codes.js").Coding} coding @returns {{nodes: TreeNode[], leaves: TreeNode[], folded: number}} */
function layOut({ outcomes, probabilities, huffman }) {
  const folded = Math.max(0, huffman.merges.length + 1 - MOST_LEAVES);
  const nodes = outcomes.map(([name], index) => ({
    label: shortened(name, 12),
    p: probabilities[index],
    size: 1,
    made: 0,
    level: 0,
    children: [],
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
    });
  });
  const leaves = [];
  (function place(/** @type {TreeNode} */ node, /** @type {string} */ word) {
    node.word = word;
    for (const [bit, child] of node.children.entries()) place(child, word + bit);
    node.row = node.children.length
      ? (node.children[0].row + node.children[1].row) / 2
      : leaves.push(node) - 1;
  })(
    huffman.merges.length ? nodes.at(-1) : nodes[huffman.codes.indexOf("0")],
    huffman.merges.length ? "" : "0",
  );
  return { nodes, leaves, folded };
}

/** @param {import("../../shared/state/store.js").Store} store */
export function startTree(store) {
  let coding = null;
  let tree = null;
  /** Stands for the build that is being played. @type {object | null} */
  let building = null;
  const stop = () => {
    building = null;
  };
  const total = () => coding.huffman.merges.length;
  const done = () => Math.max(tree.folded, Math.min(store.state.merges, total()));

  function story() {
    const { expected_length: length, entropy, merges } = coding.huffman;
    if (done() === total()) {
      return t(
        "Read each word from the root to its leaf. The mean length is {length} bits, against an entropy of {entropy}.",
        { length: plain(length, 7), entropy: plain(entropy, 7) },
      );
    }
    if (done() === 0) return t("Every outcome starts alone. Each step joins the two least likely.");
    const { zero, one, probability } = merges[done() - 1];
    return t("The two least likely, {first} and {second}, join into one with probability {p}.", {
      first: tree.nodes[zero].label,
      second: tree.nodes[one].label,
      p: precise(probability, 3),
    });
  }

  function show() {
    if (!coding) return;
    fillSlots({ huffmanStory: story() });
    chart.repaint();
  }

  /** @param {import("../../shared/chart/pen.js").Pen} pen */
  function paint(pen) {
    const merged = tree.nodes.filter((node) => node.children.length && node.made <= done());
    const isRoomy = pen.frame.left(1) - pen.frame.left(0) > sized(52);
    for (const { children, level, row, made } of merged) {
      const style =
        made === done() && made < total()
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
      const code = done() === total() ? `  →  ${word}${size > 1 ? "…" : ""}` : "";
      pen.text(0, row, `${label} (${precise(p, 2)})${code}`, { dx: -10, anchor: "end" });
    }
  }

  function figure() {
    if (!tree) return null;
    const levels = Math.max(1, tree.nodes.at(-1).level) + 0.5;
    const longest = Math.max(...tree.leaves.map(({ label, word }) => label.length + word.length));
    const labelShare = Math.min(0.62, sized(105 + 8 * longest) / chart.element.clientWidth);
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

  const chart = new Chart("tree", { figure, paint });
  store.watch(["merges"], show);
  store.watch(["outcomes", "evenness"], stop);
  store.onJump(stop);

  async function build() {
    const own = {};
    building = own;
    store.set({ merges: tree.folded });
    while (building === own && done() < total()) {
      await pause(Math.min(LONGEST_PAUSE_MILLISECONDS, BUILD_MILLISECONDS / tree.leaves.length));
      if (building === own) showMerges(done() + 1);
    }
  }
  /** @param {number} merges */
  const showMerges = (merges) =>
    store.set({ merges: merges >= total() ? TABLE.merges[0] : merges });
  byId("build").addEventListener("click", () => coding && busyWith(build()));

  return {
    /** @param {import("./codes.js").Coding} latest */
    show(latest) {
      coding = latest;
      tree = layOut(coding);
      Object.assign(document.querySelector('[type="range"][data-key="merges"]'), {
        min: tree.folded,
        max: total(),
      });
      chart.element.style.setProperty("--height", `${Math.max(14, 1.12 * tree.leaves.length)}rem`);
      chart.redraw();
      show();
    },
    binding: {
      get: () => (coding ? done() : undefined),
      set(/** @type {number} */ merges) {
        stop();
        if (coding) showMerges(merges);
      },
    },
  };
}
