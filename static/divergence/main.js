import { Editor } from "../distribution/editor.js";
import { UNIT_NAMES } from "../distribution/outcomes.js";
import { post, remembering } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { bindControls } from "../shared/ui/controls.js";
import { byId, fillSlots } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { precise } from "../shared/ui/numbers.js";
import { startPage } from "../shared/ui/page.js";
import { mapCharts } from "./map.js";
import { startMessages } from "./messages.js";
import { linkToLoss, startMoves } from "./moves.js";
import { partCharts } from "./parts.js";
import { PRESETS, pairOf, TABLE } from "./state.js";
import { costStory } from "./stories.js";

const MOST_SIDE_BY_SIDE = 10;

const store = startPage(TABLE, PRESETS, ["view", "unit", "pasting", "seed"]);
const editor = new Editor(store, { sides: ["P", "Q"], results: ["", "cross_entropy"], third: "Q" });
const mapOf = remembering("divergence/map");
/** The reply of /divergence, with what it was asked about. */
let shown = null;
const charts = [...partCharts(editor, () => shown), ...mapCharts(editor, () => shown)];
startMoves(editor);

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
      Object.entries(numbers).map(([name, value]) => [name, `${precise(value, value >= 1 ? 7 : 6)} ${shown.unit}`]),
    ),
    story: costStory(shown),
  });
  byId("per-outcome").classList.toggle("many", p.length > MOST_SIDE_BY_SIDE);
  byId("curve").hidden = p.length !== 2;
  byId("triangle").hidden = p.length !== 3;
  byId("unmappable").hidden = [2, 3].includes(p.length);
  for (const chart of charts) chart.update();
  await linkToLoss(reply);
}

bindControls(store);
keepLive(store, null, ["outcomes", "unit"], update, editor.report);
startMessages(store);
