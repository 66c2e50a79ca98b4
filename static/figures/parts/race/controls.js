// The controls of a race. Some show what the engine chose, so they follow the player too.

import { SETTINGS } from "../../../shared/state/settings.js";
import { bind } from "../../../shared/ui/controls.js";
import { html, setOptions, setText } from "../../../shared/ui/dom.js";
import { slider } from "../../../shared/ui/fields.js";
import { t } from "../../../shared/ui/i18n.js";
import { LOSS_NAMES, TYPED } from "../../../shared/ui/losses.js";
import { formulaField, STARTERS } from "../formula-field.js";
import { chosenRateAt, whyNotTyped } from "./experiment.js";
import { stageOf } from "./stage.js";
import { optimizerOf, RACES, settingsOf } from "./state.js";

/** @import { Control, Special } from "../../../shared/ui/fields.js" */
/** @import { Player } from "./player.js" */
/** @typedef {[value: string | number, text: string][]} Options */

/**
 * @param {string} label @param {() => Options} options they may follow the race
 * @param {Special & {isUnlabelled?: boolean}} [special] @returns {Control}
 */
export const menu =
  (label, options, special = {}) =>
  (store, key) => {
    const select = html("select", { "data-key": key, "aria-label": label });
    const refresh = bind(select, {
      get: () => store.state[key],
      set: (value) => store.set({ [key]: value }),
      check: store.table[key]?.[1],
      ...special,
    });
    let listed = "";
    function show() {
      const offered = options();
      if (JSON.stringify(offered) !== listed) setOptions(select, offered);
      listed = JSON.stringify(offered);
      select.disabled = special.isDisabled?.(store.state) ?? false;
      refresh();
    }
    store.watch(null, show);
    stageOf(store).player.onChange(show);
    const name = special.isUnlabelled ? [] : [html("span", { class: "name" }, label)];
    return html("div", { class: "field", "data-control": key }, ...name, select);
  };

/** @param {(player: Player, subscribe: Special["subscribe"]) => Control} controlOf @returns {Control} */
const following = (controlOf) => (store, key) => {
  const { player } = stageOf(store);
  return controlOf(player, (refresh) => player.onChange(refresh))(store, key);
};

/** @type {Control} */
function timeline(store, key) {
  const { player } = stageOf(store);
  const field = slider(
    t("Timeline"),
    { min: 0, max: 600, step: 1 },
    {
      subscribe: (refresh) => player.onChange(refresh),
      get: () => player.race?.frameStep(store.state.step) ?? store.state.step,
      set(step) {
        player.pause();
        const { stride = 1, lastStep = step } = player.race ?? {};
        // Round away from the current step, so that an arrow key always moves.
        const toFrame = step > store.state.step ? Math.ceil : Math.floor;
        store.set({ step: Math.min(lastStep, toFrame(step / stride) * stride) });
      },
    },
  )(store, key);
  const [range] = field.getElementsByTagName("input");
  player.onChange(() => {
    if (!player.race || range.max === String(player.race.lastStep)) return;
    range.max = String(player.race.lastStep);
    range.value = String(player.step);
  });
  return field;
}

/** @param {Player} player @returns {Options} */
function optimizers({ store, race }) {
  // Nothing is stochastic about a batch that holds every row.
  const { batch } = settingsOf(store.state);
  const takesAllRows = batch === 0 || batch >= (race?.sample.train_rows ?? Infinity);
  return SETTINGS.optimizers.map(({ name, title }) => [
    name,
    name === "sgd" && takesAllRows ? t("Gradient descent") : title,
  ]);
}

/** @returns {Options} */
const races = () =>
  Object.entries(RACES).map(([race, losses]) => [
    race,
    losses.map((loss) => LOSS_NAMES[loss]).join(" + "),
  ]);

/** @param {import("../../../shared/state/store.js").Store} store @param {string} losses a key of RACES */
function chooseRace(store, losses) {
  const challenger = RACES[losses].find((loss) => !RACES.all.includes(loss));
  store.set({
    losses,
    ...(challenger && { focus: challenger }),
    ...(challenger === TYPED && { formula: store.state.formula || STARTERS.focal.formula }),
    // The page's surface goes back to following the neuron.
    ...("surface" in store.table && { surface: "" }),
  });
}

/** The field, with the reason if its loss is left out of the race. @type {Control} */
function typedLoss(store, key) {
  const { player } = stageOf(store);
  const reason = html("p", { class: "warning left-out", role: "status" });
  const show = () => setText(reason, whyNotTyped(store.state, player.race?.sample));
  store.watch(["optimizer", key], show);
  player.onChange(show);
  const field = formulaField(store, key);
  field.append(reason);
  return field;
}

/** @type {Options} */
const STARTS = [
  ["wrong", t("Confidently wrong")],
  ["zero", t("All zeros")],
  ["random", t("Small and random")],
  ["custom", t("Your own")],
];

/** @type {Record<string, Control>} */
export const controls = {
  step: timeline,
  rate: following((player, subscribe) =>
    slider(
      t("Learning rate"),
      { min: -3, max: 2, step: 0.05, scale: "log" },
      {
        subscribe,
        isDisabled: (state) => !optimizerOf(state).hasRate,
        get() {
          const { state } = player.store;
          if (!optimizerOf(state).hasRate) return "";
          return (
            chosenRateAt(state, state.step) ?? settingsOf(state).rate ?? player.race?.rateAt(0)
          );
        },
        set: (rate) => player.changeRate(rate),
      },
    ),
  ),
  optimizer: following((player) =>
    menu(t("Optimiser"), () => optimizers(player), {
      // One optimiser's rate means something else to another.
      set: (optimizer) => player.store.set({ optimizer, rate: null, rateChanges: [], step: 0 }),
    }),
  ),
  losses: following((player) =>
    menu(t("Loss"), races, {
      isDisabled: (state) => optimizerOf(state).suits.length === 1,
      get() {
        const { state } = player.store;
        const { suits } = optimizerOf(state);
        return suits.length === 1 ? suits[0] : state.losses;
      },
      set: (losses) => chooseRace(player.store, losses),
    }),
  ),
  formula: typedLoss,
  start: following((player) =>
    menu(t("Start"), () => STARTS, {
      get: () => (player.store.state.ownStart ? "custom" : settingsOf(player.store.state).start),
      check: (start) => start,
      set(start) {
        if (start === "custom") return player.race && player.startFrom(player.focused);
        player.store.set({ start, ownStart: null });
        player.rewind();
      },
    }),
  ),
  epochs: following((player, subscribe) =>
    slider(
      t("Epochs"),
      { min: 1, max: 4, step: 0.05, scale: "count" },
      {
        subscribe,
        get: () => settingsOf(player.store.state).epochs ?? player.race?.training.epochs,
      },
    ),
  ),
  momentum: slider(
    t("Momentum's factor"),
    { min: 0, max: 0.99, step: 0.01 },
    { isDisabled: (state) => state.optimizer !== "momentum" },
  ),
  l1: slider(
    t("L1 penalty"),
    { min: 0, max: 0.5, step: 0.005 },
    { isDisabled: (state) => !optimizerOf(state).hasRate },
  ),
  l2: slider(t("L2 penalty"), { min: 0, max: 1, step: 0.005 }),
  smoothing: slider(t("Label smoothing"), { min: 0, max: 0.5, step: 0.01 }),
  seed: slider(t("Seed"), { min: 0, max: 20, step: 1 }),
  noise: slider(t("Noise"), { min: 0, max: 1, step: 0.05 }),
  size: slider(t("Points"), { min: 10, max: 1000, step: 10 }),
};
