import * as area from "../../figures/cross-entropy-area.js";
import * as map from "../../figures/cross-entropy-map.js";
import { costStory, labelOf } from "../../figures/parts/cost-stories.js";
import { outcomeTable } from "../../figures/parts/outcome-table.js";
import { hartleysTick } from "../../figures/parts/outcomes.js";
import { askCosts, descentButton } from "../../figures/parts/pair.js";
import { pasteBoxes } from "../../figures/parts/paste-boxes.js";
import { MAX_CLASSES } from "../../figures/parts/true-class.js";
import * as messages from "../../figures/sent-messages.js";
import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { bindControls } from "../../shared/ui/controls.js";
import { all, byId, fillSlots, setText } from "../../shared/ui/dom.js";
import { layOut } from "../../shared/ui/figure.js";
import { t } from "../../shared/ui/i18n.js";
import { precise } from "../../shared/ui/numbers.js";
import { startPage } from "../../shared/ui/page.js";
import { addressOf } from "../../shared/ui/sharing.js";
import { fitted } from "../loss/classes.js";
import { MIGRATIONS, PRESETS, TABLE } from "./state.js";

const store = startPage(TABLE, PRESETS, ["view", "unit", "pasting", "seed"], MIGRATIONS);

/** The Loss page's state for the same P and Q, if there are two outcomes or P is a label.
 * @param {{p: number[], q: number[]}} reply */
async function asLoss({ p, q }) {
  if (p.length === 2) {
    const { logits } = await post("logit", { odds: [q[0] / q[1]] });
    return { logit: logits[0], label: p[0] };
  }
  if (labelOf(p) < 0) return null;
  const { q: odds, trueClass } = fitted(q, labelOf(p));
  // The softmax of the logarithms of Q is Q.
  const { logits } = await post("logit", { odds });
  return { view: "softmax", logits, trueClass };
}

/** @param {Parameters<typeof askCosts>[0]} state */
async function ask(state) {
  const reply = await askCosts(state);
  const loss = await asLoss(reply);
  const inNats = loss ? await askCosts({ ...state, unit: "nats" }) : null;
  return { ...reply, loss, nats: inNats?.cross_entropy ?? null };
}

/** @param {number} outcomes @param {string} nats */
function linkText(outcomes, nats) {
  if (outcomes === 2) return t("See this as the neuron's loss, {nats} nats →", { nats });
  return outcomes <= MAX_CLASSES
    ? t("See this as a softmax's loss, {nats} nats →", { nats })
    : t("See this as a softmax's loss, {nats} nats, with the least likely outcomes joined →", {
        nats,
      });
}

/** @param {Awaited<ReturnType<typeof ask>>} reply */
function show(reply) {
  const { p, loss } = reply;
  const numbers = {
    entropy: reply.entropy,
    kl: reply.kl,
    crossEntropy: reply.cross_entropy,
    reverse: reply.reverse_kl,
    js: reply.jensen_shannon,
  };
  fillSlots({
    ...Object.fromEntries(
      Object.entries(numbers).map(([name, value]) => [
        name,
        `${precise(value, value >= 1 ? 7 : 6)} ${reply.unit}`,
      ]),
    ),
    story: costStory(reply),
  });
  byId("to-loss").hidden = !loss;
  if (!loss) return;
  byId("to-loss").href = addressOf("loss", loss);
  fillSlots({ toLoss: linkText(p.length, precise(reply.nats, 6)) });
}

// The table says what is wrong with the values.
const costs = new View(store, { keys: ["outcomes", "unit"], ask, show, report() {} });

const outcomes = outcomeTable({
  sides: ["P", "Q"],
  results: [["p"], ["q", "cross_entropy"]],
  async ask(state) {
    const { p, q } = await askCosts(state);
    return (row) => [precise(p[row]), precise(q[row])];
  },
});
const play = descentButton(
  (state) =>
    Promise.all([costs.current(), state.view === "messages" && messages.askTraffic(state)]),
  (problem) => setText(byId("descent-problem"), problem),
);
bindControls(store);
layOut(
  store,
  {
    "cross-entropy-area": area,
    "cross-entropy-map": map,
    "sent-messages": messages,
  },
  { outcomes, play, paste: pasteBoxes(["P", "Q"]), hartleys: hartleysTick },
);
byId("sums").append(...all(".sums"));
