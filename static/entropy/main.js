import { Editor } from "../distribution/editor.js";
import { bindControls } from "../shared/ui/controls.js";
import { t } from "../shared/ui/i18n.js";
import { startPage } from "../shared/ui/page.js";
import { startCodes } from "./codes.js";
import { startInformation } from "./information.js";
import { startLadder } from "./ladder.js";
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

store.watch(["view"], ({ view }) => {
  document.body.dataset.view = view;
});
startInformation(editor);
startCodes(editor, {
  huffman(coding) {
    tree.show(coding);
    refreshControls();
  },
  own: startOwnCode(editor),
  ladder: startLadder(),
});
