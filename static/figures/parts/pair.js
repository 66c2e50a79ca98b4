// The truth P and the estimate Q: their state, their request, and the buttons that change them.

import { wantsLessMotion } from "../../shared/chart/theme.js";
import { onlyRefusal, post } from "../../shared/net/api.js";
import { busyWith, pause } from "../../shared/state/activity.js";
import { html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { complain, dismiss } from "../../shared/ui/notices.js";
import { extent, parseTyped } from "../../shared/ui/numbers.js";
import { actionButton } from "./button.js";
import { outcomeTable } from "./outcome-table.js";
import {
  outcomeRows,
  setValues,
  swapped,
  UNIT,
  UNIT_NAMES,
  valuesOf,
  weather,
  withValues,
} from "./outcomes.js";

/** @import { StateOf, Table } from "../../shared/state/store.js" */

const FRAME_MILLISECONDS = 25;

/** @satisfies {Table} */
export const PAIR = {
  // [name, P's value, Q's value]
  outcomes: [weather([0.5, 0.3, 0.2], [0.15, 0.25, 0.6]), outcomeRows],
};

/** @param {StateOf<typeof PAIR>} state */
export const pairOf = ({ outcomes }) => ({
  p: valuesOf(outcomes, 1),
  q: valuesOf(outcomes, 2),
  normalize: true,
});

/** @param {StateOf<typeof PAIR & typeof UNIT>} state */
export async function askCosts(state) {
  const { outcomes, unit } = state;
  const reply = await post("divergence", { ...pairOf(state), unit });
  return { ...reply, outcomes, unit: UNIT_NAMES[unit] };
}

/** @typedef {Awaited<ReturnType<typeof askCosts>>} Costs */

/**
 * Play shows the engine's path of Q, frame by frame. Any other change to the table ends it.
 * @param {(state: any) => Promise<unknown>} drawn the next frame waits for this
 * @param {(problem: string) => void} [report] a notice by default
 * @returns {import("../../shared/ui/fields.js").Control}
 */
export const descentButton =
  (drawn, report = (problem) => (problem ? complain(drawn, problem) : dismiss(drawn))) =>
  (store, key) => {
    const element = html("button", {
      type: "button",
      class: "primary descend",
      "data-control": key,
      title: t("Let Q descend to P"),
    });
    /** The descent under way, with the table as it last left it. @type {{outcomes: string[][]} | null} */
    let running = null;

    /** @param {typeof running} run @param {string} [problem] */
    function setRunning(run, problem = "") {
      running = run;
      setText(element, run ? t("Pause") : t("Play"));
      report(problem);
    }

    /** @param {{outcomes: string[][]}} run */
    async function play(run) {
      const start = run.outcomes;
      const { path, arrived } = await post("divergence/descent", pairOf({ outcomes: start }));
      const frames = path.map((q) => () => withValues(start, 2, q));
      if (arrived) frames[frames.length - 1] = () => start.map((row) => row.with(2, row[1]));
      for (const frame of wantsLessMotion() ? frames.slice(-1) : frames) {
        if (running !== run) return;
        run.outcomes = frame();
        store.set({ outcomes: run.outcomes });
        await Promise.all([drawn(store.state), pause(FRAME_MILLISECONDS)]);
        // The figures show the same reply first.
        await pause(0);
      }
    }

    element.addEventListener("click", async () => {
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
    return element;
  };

export const PAIR_CONTROLS = {
  swap: actionButton(t("Swap P and Q"), (store) =>
    store.set({ outcomes: swapped(store.state.outcomes) }),
  ),
  "one-hot": actionButton(t("Make P a label"), (store) => {
    /** @type {string[][]} */
    const outcomes = store.state.outcomes;
    const values = outcomes.map(([, p]) => parseTyped(p) || 0);
    const argmax = values.indexOf(extent(values)[1]);
    setValues(
      store,
      1,
      values.map((_, index) => Number(index === argmax)),
    );
  }),
  play: descentButton(askCosts),
  outcomes: outcomeTable({
    sides: ["P", "Q"],
    results: [],
    async ask(state) {
      await post("divergence", pairOf(state));
      return () => [];
    },
  }),
};
