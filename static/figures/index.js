// The figures: each picture once, for pages and lessons alike. One is a module here that exports
//
//   table     the state's keys that it uses, with their defaults and checks. Figures that share a
//             key share its row, by import. A page's table is spread from its figures'.
//   page      the path of its full page, and the state that opens its tab there
//   controls  by name, what can stand beside it: see shared/ui/fields.js. A page places them in
//             its side panel, and a lesson names one or two. The figure itself shows none.
//   parts     the names of its charts, and of whatever else it gives a `data-control`, by which a
//             link hides them and a lesson points at them
//   draw      (element, store, { digits }) => void. It appends its own elements, with texts from
//             `t`, and prints results with `digits`.
//
// `draw` looks up nothing outside `element`, gives nothing an id and keeps nothing at the top of
// its module, so a page can hold the same figure twice. It asks through a View with
// `within: element`, which waits until the figure is in view and dims it alone. Whoever else needs
// the same numbers asks for them too: equal requests that are under way together are sent once.
//
// What several figures share is in parts/, and their styles are in styles/figures.css.
// shared/ui/figure.js puts figures on a page or in a lesson. sigmoid.js is one to copy.

export const NAMES = [
  // Sigmoid
  "sigmoid",
  "sigmoid-slope",
  "neuron",
  "softmax",

  // The S-curve
  "s-curve",
  "output-over-time",

  // Loss
  "loss-curves",
  "loss-gradients",
  "chain-rule",
  "loss-table",
  "loss-shares",
  "loss-surfaces",
  "convexity",
  "steps-map",
  "log-loss",
  "softmax-loss",
  "beliefs",
  "loss-calibration",

  // Entropy and Divergence
  "surprise",
  "entropy-area",
  "two-outcomes",
  "huffman-tree",
  "own-code",
  "encode",
  "decode",
  "code-ladder",
  "code-blocks",
  "cross-entropy-area",
  "cross-entropy-map",
  "sent-messages",

  // Train
  "race",
  "race-and-plane",
  "plane",
  "step",

  // Text
  "letter-game",
  "letter-layer",
  "letter-surprise",
  // Digits
  "digit-reader",
  "digit-race",
  "active-learning",

  // Data and Stability
  "safe-forms",
  "correct-digits",
  "threshold",
  "class-scores",
  "confusion",
  "roc",
  "precision-recall",
  "calibration",
];

/** @param {string} name one of NAMES @returns {Promise<import("../shared/ui/figure.js").Figure>} */
export const loadFigure = (name) => import(`./${name}.js`);
