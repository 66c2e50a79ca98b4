// The buttons that change P or Q as a whole.

import { wantsLessMotion } from "../../shared/chart/theme.js";
import { onlyRefusal, post } from "../../shared/net/api.js";
import { busyWith, pause } from "../../shared/state/activity.js";
import { byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { extent } from "../../shared/ui/numbers.js";
import { swapped, withValues } from "../distribution/outcomes.js";
import { pairOf } from "./state.js";

const FRAME_MILLISECONDS = 25;

/** Play shows the engine's path of Q, frame by frame. Any other change to the table ends it.
 * @param {import("../../shared/state/store.js").Store} store @param {() => Promise<unknown>} drawn */
function startDescent(store, drawn) {
  /** The descent under way, with the table as it last left it. @type {{outcomes: string[][]} | null} */
  let running = null;

  /** @param {typeof running} run @param {string} [problem] */
  function setRunning(run, problem = "") {
    running = run;
    setText(byId("descend"), run ? t("Pause") : t("Play"));
    setText(byId("descent-problem"), problem);
  }

  /** @param {{outcomes: string[][]}} run */
  async function play(run) {
    const start = run.outcomes;
    const { path, arrived } = await post("divergence/descent", pairOf(store.state));
    const frames = path.map((/** @type {number[]} */ q) => () => withValues(start, 2, q));
    if (arrived) frames[frames.length - 1] = () => start.map((row) => row.with(2, row[1]));
    for (const frame of wantsLessMotion() ? frames.slice(-1) : frames) {
      if (running !== run) return;
      run.outcomes = frame();
      store.set({ outcomes: run.outcomes });
      await Promise.all([drawn(), pause(FRAME_MILLISECONDS)]);
    }
  }

  byId("descend").addEventListener("click", async () => {
    if (running) return setRunning(null);
    const run = { outcomes: store.state.outcomes };
    setRunning(run);
    const refusal = await busyWith(play(run)).then(() => null, onlyRefusal);
    if (running === run) setRunning(null, refusal?.message);
  });
  store.onJump(() => setRunning(null));
  store.watch(["outcomes"], ({ outcomes }) => {
    if (outcomes !== running?.outcomes) setRunning(null);
  });
}

/**
 * @param {import("../distribution/editor.js").Editor} editor
 * @param {import("../../shared/net/view.js").View<{p: number[]}>} costs
 * @param {import("../../shared/net/view.js").View<unknown>} messages
 */
export function startMoves(editor, costs, messages) {
  const { store } = editor;
  startDescent(store, () => Promise.all([costs.current(), messages.current()]));
  byId("swap").addEventListener("click", () => editor.save(swapped(store.state.outcomes)));
  byId("one-hot").addEventListener("click", async () => {
    const reply = await costs.current();
    if (!reply) return;
    const label = reply.p.indexOf(extent(reply.p)[1]);
    editor.setValues(
      1,
      reply.p.map((_, index) => Number(index === label)),
    );
  });
}
