import { Editor } from "../distribution/editor.js";
import { UNIT_NAMES } from "../distribution/outcomes.js";
import { post, remembering } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { bindControls } from "../shared/ui/controls.js";
import { byId, fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { precise, shortened } from "../shared/ui/numbers.js";
import { startPage } from "../shared/ui/page.js";
import { mapCharts } from "./map.js";
import { startMessages } from "./messages.js";
import { labelOf, linkToLoss, startMoves } from "./moves.js";
import { partCharts } from "./parts.js";
import { PRESETS, pairOf, TABLE } from "./state.js";

const MOST_SIDE_BY_SIDE = 10;

const store = startPage(TABLE, PRESETS, ["view", "unit", "pasting", "seed"]);
const editor = new Editor(store, { sides: ["P", "Q"], results: ["", "cross_entropy"], third: "Q" });
const mapOf = remembering("divergence/map");
/** The reply of /divergence, with what it was asked about. */
let shown = null;
const charts = [...partCharts(editor, () => shown), ...mapCharts(editor, () => shown)];
const afterReply = startMoves(editor, () => shown);

function story() {
  const { p, q, kl, terms, outcomes, unit } = shown;
  const nameOf = (/** @type {number} */ index) => shortened(outcomes[index][0], 20);
  if (kl === Infinity) {
    return t(
      "Q gives {name} no chance, but P can produce it: its cost −log 0 is infinite. That is why a label must be P and never Q.",
      { name: nameOf(terms.kl.indexOf(Infinity)) },
    );
  }
  if (kl === 0)
    return t("Q equals P, so KL is 0 and the cross-entropy is at its lowest: the entropy of P.");
  const label = labelOf(p);
  if (label >= 0) {
    return t(
      "P is a label: it is certain of {name}, so its entropy is 0. All that is left is −log {q}, the loss that the neuron minimises.",
      { name: nameOf(label), q: precise(q[label], 3) },
    );
  }
  return t(
    "A code made for Q costs {kl} {unit} more per message than one made for P. Press Play to move Q toward P by gradient descent; P itself never moves.",
    { kl: precise(kl, 3), unit },
  );
}

async function update(/** @type {import("../shared/state/store.js").State} */ state) {
  const { outcomes, unit, view } = state;
  const { p, q, normalize } = pairOf(state);
  const reply = await post("divergence", { p, q, normalize, unit });
  const map =
    view === "map" && [2, 3].includes(p.length) ? await mapOf({ p, normalize, unit }) : null;
  shown = { ...reply, map, outcomes, unit: UNIT_NAMES[unit] };
  editor.fill((index) =>
    index < p.length ? [precise(reply.p[index]), precise(reply.q[index])] : [],
  );
  const numbers = {
    entropy: reply.entropy,
    kl: reply.kl,
    crossEntropy: reply.cross_entropy,
    reverse: reply.reverse_kl,
    js: reply.jensen_shannon,
  };
  fillSlots({
    ...Object.fromEntries(
      Object.entries(numbers).map(([name, value]) => [name, precise(value, value >= 1 ? 7 : 6)]),
    ),
    story: story(),
  });
  byId("per-outcome").classList.toggle("many", p.length > MOST_SIDE_BY_SIDE);
  byId("curve").hidden = p.length !== 2;
  byId("triangle").hidden = p.length !== 3;
  byId("unmappable").hidden = [2, 3].includes(p.length);
  for (const chart of charts) chart.update();
  await linkToLoss(reply);
  afterReply();
}

bindControls(store);
keepLive(store, null, ["outcomes", "unit"], update, editor.report);
startMessages(store);
