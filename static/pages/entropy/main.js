import * as blocks from "../../figures/code-blocks.js";
import * as ladder from "../../figures/code-ladder.js";
import * as decode from "../../figures/decode.js";
import * as encode from "../../figures/encode.js";
import * as area from "../../figures/entropy-area.js";
import * as tree from "../../figures/huffman-tree.js";
import * as ownCode from "../../figures/own-code.js";
import { informationStory } from "../../figures/parts/code-stories.js";
import { outcomeTable } from "../../figures/parts/outcome-table.js";
import { hartleysTick } from "../../figures/parts/outcomes.js";
import { pasteBoxes } from "../../figures/parts/paste-boxes.js";
import { askEntropy, sourceOf } from "../../figures/parts/source.js";
import * as twoOutcomes from "../../figures/two-outcomes.js";
import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { bindControls } from "../../shared/ui/controls.js";
import { all, byId, fillSlots } from "../../shared/ui/dom.js";
import { layOut } from "../../shared/ui/figure.js";
import { t } from "../../shared/ui/i18n.js";
import { plain, precise, shortened } from "../../shared/ui/numbers.js";
import { startPage } from "../../shared/ui/page.js";
import { MIGRATIONS, PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS, ["view", "unit", "pasting", "merges"], MIGRATIONS);
// The default names differ by language, so a link with a message must carry the names in it.
const changed = store.changed.bind(store);
store.changed = () => ({
  ...(store.state.message && { outcomes: store.state.outcomes }),
  ...changed(),
});
new View(store, {
  tabs: ["information"],
  keys: ["outcomes", "evenness", "unit"],
  ask: askEntropy,
  show: (reply) =>
    fillSlots({
      entropy: `${plain(reply.entropy, 7)} ${reply.unit}`,
      maximum: `${plain(reply.max_entropy, 7)} ${reply.unit}`,
      perplexity: plain(reply.perplexity, 5),
      informationStory: informationStory(reply),
    }),
  // The table says what is wrong with the values.
  report() {},
});
store.watch(["view"], (state) => {
  document.body.dataset.view = state.view;
});

const outcomes = outcomeTable({
  sides: ["P"],
  hasCode: true,
  results: [[t("Probability")], [t("Information")], [t("Huffman")]],
  async ask(state) {
    const [{ probabilities, information }, huffman] = await Promise.all([
      askEntropy(state),
      ["huffman", "ladder"].includes(state.view) ? post("huffman", sourceOf(state)) : null,
    ]);
    return (row) => [
      precise(probabilities[row]),
      precise(information[row]),
      huffman ? shortened(huffman.codes[row] ?? "–", 16) : "",
    ];
  },
});
bindControls(store);
layOut(
  store,
  {
    "entropy-area": area,
    "two-outcomes": twoOutcomes,
    "huffman-tree": tree,
    "own-code": ownCode,
    encode,
    decode,
    "code-ladder": ladder,
    "code-blocks": blocks,
  },
  { outcomes, paste: pasteBoxes(["P"]), hartleys: hartleysTick },
);
byId("sums").append(...all(".sums"));
