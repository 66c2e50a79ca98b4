// The Entropy page's state, and its named examples.

import * as decode from "../../figures/decode.js";
import * as encode from "../../figures/encode.js";
import * as tree from "../../figures/huffman-tree.js";
import { count } from "../../figures/parts/outcome-text.js";
import { lettered, PASTING, UNIT } from "../../figures/parts/outcomes.js";
import { SOURCE } from "../../figures/parts/source.js";
import { oneOf } from "../../shared/state/schema.js";
import { t } from "../../shared/ui/i18n.js";

/** @satisfies {import("../../shared/state/store.js").Table} */
export const TABLE = {
  view: ["information", oneOf("information", "huffman", "own", "ladder")],
  ...SOURCE,
  ...UNIT,
  ...PASTING,
  ...tree.table,
  ...encode.table,
  ...decode.table,
};

/** @param {number} value @param {number} width */
const binary = (value, width) => value.toString(2).padStart(width, "0");
const weekday = new Intl.DateTimeFormat(document.documentElement.lang, { weekday: "short" });
const sentence = count(t("she sells sea shells"), "characters");
const halves = ["1/2", "1/4", "1/4"];
const tags = [
  ...["ART", "P", "N", "V"].map((name, index) => [name, "0.225", `0${binary(index, 2)}`]),
  ...Array.from({ length: 36 }, (_, index) => [`T${index + 5}`, "1/360", `1${binary(index, 6)}`]),
];

const uneven = { outcomes: lettered([0.5, 0.25, 0.15, 0.1], ["00", "01", "10", "11"]) };

/** Earlier versions opened on letters. */
export const MIGRATIONS = { 1: () => uneven, 2: () => uneven };

/** @type {import("../../shared/ui/page.js").Preset[]} */
export const PRESETS = [
  { id: "weather", name: t("Tomorrow's weather"), state: {} },
  { id: "uneven", name: t("Four uneven outcomes"), state: uneven },
  { id: "two", name: t("Two equal outcomes"), state: { outcomes: lettered([1, 1], ["0", "1"]) } },
  {
    id: "three",
    name: t("Three equal outcomes"),
    state: { outcomes: lettered([1, 1, 1], ["00", "01", "10"]) },
  },
  {
    id: "four",
    name: t("Four equal outcomes"),
    state: { outcomes: lettered([1, 1, 1, 1], ["00", "01", "10", "11"]) },
  },
  {
    id: "halves",
    name: t("1/2, 1/4, 1/4: a perfect code"),
    state: {
      view: "own",
      outcomes: lettered(halves, ["0", "10", "11"]),
      message: "A B A C",
      bits: "010011",
    },
  },
  {
    id: "ambiguous",
    name: t("An ambiguous code"),
    state: {
      view: "own",
      outcomes: lettered(halves, ["0", "1", "10"]),
      message: "B A",
      bits: "10",
    },
  },
  {
    id: "lookahead",
    name: t("A code that needs looking ahead"),
    state: {
      view: "own",
      outcomes: lettered(halves, ["0", "01", "11"]),
      message: "B C C",
      bits: "01111",
    },
  },
  {
    id: "weekdays",
    name: t("Seven weekdays"),
    state: {
      view: "ladder",
      outcomes: Array.from({ length: 7 }, (_, day) => [
        weekday.format(new Date(2024, 0, 1 + day)),
        "1",
        binary(day, 3),
      ]),
    },
  },
  { id: "tags", name: t("40 word tags"), state: { view: "ladder", outcomes: tags } },
  {
    id: "coin",
    name: t("A loaded coin"),
    state: { view: "ladder", outcomes: lettered([0.9, 0.1], ["0", "1"]) },
  },
  {
    id: "text",
    name: t("The characters of a sentence"),
    state: {
      view: "huffman",
      outcomes: sentence.names.map((name, row) => [name, sentence.values[row], ""]),
    },
  },
  {
    id: "certain",
    name: t("One certain outcome"),
    state: { outcomes: lettered([1], ["0"]), message: "A A A" },
  },
];
