import { post, remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { bindControls } from "../../shared/ui/controls.js";
import { byId, fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { precise } from "../../shared/ui/numbers.js";
import { startPage } from "../../shared/ui/page.js";
import { addressOf } from "../../shared/ui/sharing.js";
import { Editor } from "../distribution/editor.js";
import { UNIT_NAMES } from "../distribution/outcomes.js";
import { fitted, MOST_CLASSES } from "../loss/classes.js";
import { mapCharts } from "./map.js";
import { startMessages } from "./messages.js";
import { startMoves } from "./moves.js";
import { partCharts } from "./parts.js";
import { PRESETS, pairOf, TABLE } from "./state.js";
import { costStory, labelOf } from "./stories.js";

const MOST_SIDE_BY_SIDE = 10;

const store = startPage(TABLE, PRESETS, ["view", "unit", "pasting", "seed"]);
const editor = new Editor(store, { sides: ["P", "Q"], results: ["", "cross_entropy"], third: "Q" });
const mapOf = remembering("divergence/map");
/** The reply of /divergence, with what it was asked about. */
let shown = null;
const charts = [...partCharts(editor, () => shown), ...mapCharts(editor, () => shown)];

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

/** @param {import("../../shared/state/store.js").State} state */
async function ask(state) {
  const { outcomes, unit, view } = state;
  const { p, q, normalize } = pairOf(state);
  const reply = await post("divergence", { p, q, normalize, unit });
  const map =
    view === "map" && [2, 3].includes(p.length) ? await mapOf({ p, normalize, unit }) : null;
  return { ...reply, map, loss: await asLoss(reply), outcomes, unit: UNIT_NAMES[unit] };
}

/** @param {number} outcomes */
function linkText(outcomes) {
  if (outcomes === 2) return t("See this as the neuron's loss, in nats →");
  return outcomes <= MOST_CLASSES
    ? t("See this as a softmax's loss, in nats →")
    : t("See this as a softmax's loss, in nats, with the least likely outcomes joined →");
}

/** @param {Awaited<ReturnType<typeof ask>>} reply */
function show(reply) {
  shown = reply;
  const { p, q, loss } = reply;
  editor.fill(p.length, (index) => [precise(p[index]), precise(q[index])]);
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
        `${precise(value, value >= 1 ? 7 : 6)} ${shown.unit}`,
      ]),
    ),
    story: costStory(shown),
  });
  byId("per-outcome").classList.toggle("many", p.length > MOST_SIDE_BY_SIDE);
  byId("curve").hidden = p.length !== 2;
  byId("triangle").hidden = p.length !== 3;
  byId("unmappable").hidden = [2, 3].includes(p.length);
  for (const chart of charts) chart.update();
  byId("to-loss").hidden = !loss;
  if (!loss) return;
  byId("to-loss").href = addressOf("loss", loss);
  fillSlots({ toLoss: linkText(p.length) });
}

bindControls(store);
const costs = new View(store, { keys: ["outcomes", "unit"], ask, show, report: editor.report });
startMoves(editor, costs, startMessages(store));
