// The buttons that change P or Q as a whole, and the link to the Loss page.

import { withValues } from "../distribution/outcomes.js";
import { wantsLessMotion } from "../shared/chart/theme.js";
import { post } from "../shared/net/api.js";
import { byId, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { extent } from "../shared/ui/numbers.js";
import { addressOf } from "../shared/ui/sharing.js";

const RATE = 0.04;
const ARRIVED = 1e-3;
const STEP_MILLISECONDS = 25;

/** @param {number[]} values */
const likeliest = (values) => values.indexOf(extent(values)[1]);

/** The index of the one outcome that P is sure of, or −1. @param {number[]} p */
export const labelOf = (p) =>
  p.filter((share) => share > 0).length === 1 && p.length > 1 ? likeliest(p) : -1;

/** @param {any} shown the reply of /divergence */
export async function linkToLoss({ p, q }) {
  const yes = p.length === 2 ? 0 : labelOf(p);
  const link = byId("to-loss");
  if (yes >= 0) {
    const no = q.reduce((sum, share, index) => (index === yes ? sum : sum + share), 0);
    const { logits } = await post("logit", { odds: [q[yes] / no] });
    link.href = addressOf("loss", { logit: logits[0], label: p[yes] });
    setText(link, t("See this as the neuron's loss, in nats →"));
  }
  link.hidden = yes < 0;
}

/** @param {import("../distribution/editor.js").Editor} editor @param {() => any} shownOf @returns {() => void} to call after each reply */
export function startMoves(editor, shownOf) {
  const { store } = editor;
  /** The outcomes as the descent last left them; any other edit ends it. */
  let descending = null;

  function descend() {
    const shown = shownOf();
    if (descending !== store.state.outcomes || shown.outcomes !== descending) return stop();
    const near = ARRIVED * extent(shown.p)[1];
    if (wantsLessMotion() || shown.gradient.every((slope) => Math.abs(slope) < near)) {
      editor.save(descending.map((row) => row.with(2, row[1])));
      return stop();
    }
    editor.save(
      withValues(
        descending,
        2,
        shown.q.map((q, index) => q - RATE * shown.gradient[index]),
      ),
    );
    descending = store.state.outcomes;
  }

  function stop() {
    descending = null;
    setText(byId("descend"), t("Play"));
  }

  byId("descend").addEventListener("click", () => {
    if (descending || !shownOf()) return stop();
    descending = store.state.outcomes;
    setText(byId("descend"), t("Pause"));
    descend();
  });
  byId("swap").addEventListener("click", () =>
    editor.save(store.state.outcomes.map(([name, p, q]) => [name, q, p])),
  );
  byId("one-hot").addEventListener("click", () => {
    const label = likeliest(shownOf()?.p ?? [1]);
    editor.save(store.state.outcomes.map((row, index) => row.with(1, index === label ? "1" : "0")));
  });
  return () => descending && setTimeout(descend, STEP_MILLISECONDS);
}
