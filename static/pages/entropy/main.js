import { View } from "../../shared/net/view.js";
import { bindControls } from "../../shared/ui/controls.js";
import { byId } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { precise, shortened } from "../../shared/ui/numbers.js";
import { startPage } from "../../shared/ui/page.js";
import { Editor } from "../distribution/editor.js";
import { askCoding } from "./codes.js";
import { askInformation, startInformation } from "./information.js";
import { startLadder } from "./ladder.js";
import { startMessages } from "./messages.js";
import { startOwnCode } from "./own-code.js";
import { PRESETS, TABLE } from "./state.js";
import { startTree } from "./tree.js";

const store = startPage(TABLE, PRESETS, ["view", "unit", "pasting", "merges"]);
const editor = new Editor(store, {
  sides: ["P"],
  results: ["", "", ""],
  third: t("Your code"),
  revalued: { evenness: 0 },
});
const tree = startTree(store);
const refreshControls = bindControls(store, { merges: tree.binding });

/** What shows each tab's reply. */
const tabs = {
  information: startInformation(editor),
  huffman(/** @type {import("./codes.js").Coding} */ coding) {
    tree.show(coding);
    refreshControls();
  },
  own: startOwnCode(),
  ladder: startLadder(),
};

const view = new View(store, {
  keys: ["outcomes", "evenness", "unit"],
  /** @returns {Promise<Record<string, any>>} each tab has its own reply */
  ask: (state) => (state.view === "information" ? askInformation(state) : askCoding(state)),
  show(reply, state) {
    const { probabilities, information, huffman } = reply;
    editor.fill(probabilities.length, (index) => [
      precise(probabilities[index]),
      information ? precise(information[index]) : "",
      huffman ? shortened(huffman.codes[index] ?? "–", 16) : "",
    ]);
    tabs[state.view](reply);
  },
  report: editor.report,
});
startMessages(store);

store.watch(["view"], (state) => {
  document.body.dataset.view = state.view;
});
byId("copy-huffman").addEventListener("click", async () => {
  const coding = await view.current();
  if (!coding?.huffman) return;
  editor.save(coding.outcomes.map((row, index) => row.with(2, coding.huffman.codes[index] ?? "")));
});
