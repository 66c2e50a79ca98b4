// One step in full: the update that follows the playhead, for all the racers side by side.

import { View } from "../shared/net/view.js";
import { classNames, isDrawable } from "../shared/state/dataset.js";
import { integer } from "../shared/state/schema.js";
import { numberField } from "../shared/ui/controls.js";
import { all, html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { LOSS_NAMES } from "../shared/ui/losses.js";
import { whole } from "../shared/ui/numbers.js";
import { menu } from "./parts/race/controls.js";
import { markedNames } from "./parts/race/points.js";
import { stageOf } from "./parts/race/stage.js";
import { accountOf, newMemory } from "./parts/race/step/asking.js";
import { card } from "./parts/race/step/card.js";
import { ofOneClass } from "./parts/race/step/one-class.js";

/** @typedef {import("./parts/race/step/asking.js").Account} Account */
/** @typedef {import("../shared/state/store.js").State} State */

export { controls } from "./parts/race/controls.js";
export { table } from "./parts/race/state.js";
export const page = { path: "", state: { detail: "step" } };
export const parts = ["firstInput", "secondInput", "stepNeuron", "pullsOf", "rowNumber"];

/** The weights that are written out: of a wide table, those of the plane's axes. @param {Account} account @param {State} state */
function shownWeights({ race }, { across, up }) {
  const { features } = race.sample;
  if (isDrawable(race.state) || features.length <= 2) return [...features.keys()];
  return [...new Set([across, up].map((column) => Math.min(column, features.length - 1)))];
}

/** What a reader needs to know in order to follow this update. @param {Account} account @param {number[]} shown @param {number} chosen @param {number} neuron @param {boolean} hasPlane */
function notesOn({ race, step, racers, lead }, shown, chosen, neuron, hasPlane) {
  const update = racers.find((racer) => racer.update)?.update;
  if (!update || !lead) return [];
  const { features } = race.sample;
  const names = features.flatMap((name, index) =>
    shown.includes(index) && (index > 1 || !isDrawable(race.state))
      ? [`x${index + 1} = ${name}`]
      : [],
  );
  const batch = { count: whole(update.batch_rows), loss: LOSS_NAMES[lead.loss] };
  return [
    update.classes
      ? t(
          "This is the neuron of {name}; the others move by the same rule. Pulls and the distance moved count all neurons. x is an input, z the logit, q the output and p the label's share for this class.",
          { name: classNames(update.classes)[neuron] },
        )
      : t("x is an input, z the logit and y the label."),
    names.length > 0 && `${names.join(", ")}.`,
    update.rest.rows > 0 &&
      t("Of the batch's {count} rows, those that pull hardest on {loss} are listed.", batch),
    hasPlane && t("A halo on the plane shows how hard its point pulls."),
    update.batch_rows < update.divisor &&
      t("This last batch of the epoch is short, so its step is as much shorter."),
    race.training.standardize && t("Inputs and weights are in standardised units."),
    shown.length < features.length &&
      t("The other {count} inputs are one term of z, and their weights move by the same rule.", {
        count: whole(features.length - shown.length),
      }),
    !update.rows.some((/** @type {{row: number}} */ { row }) => row === chosen) &&
      t("Row {number} is not in this batch, so it does not pull.", { number: chosen + 1 }),
    step >= race.lastStep
      ? t("The run is over; this step would come next.")
      : race.stride > 1 && t("The timeline moves {count} steps at a time.", { count: race.stride }),
  ].filter(Boolean);
}

/** The choice of the inputs, the neuron, the racer and the row. @param {import("./parts/race/stage.js").Stage} stage */
function choosers({ player, pulls }) {
  const { store } = player;
  const features = () => player.race?.sample.features ?? [""];
  /** @param {string} key @param {() => unknown} get */
  const binding = (key, get) => ({
    get,
    set: (/** @type {unknown} */ value) => store.set({ [key]: value }),
    check: store.table[key][1],
  });
  /** @param {string} label @param {string} key */
  const input = (label, key) =>
    menu(label, () => [...features().entries()], {
      ...binding(key, () => Math.min(store.state[key], features().length - 1)),
      isUnlabelled: true,
    });
  const inputs = html(
    "div",
    { class: "row", hidden: true },
    input(t("Input across"), "across")(store, "firstInput"),
    input(t("Input up"), "up")(store, "secondInput"),
  );
  const neuron = menu(
    t("Neuron of"),
    () => (player.race ? [...markedNames(player.race.sample).entries()] : []),
    binding("neuron", () => player.neuron),
  )(store, "stepNeuron");
  const neurons = html("div", { hidden: true }, neuron);
  const racer = menu(
    t("Pulls on"),
    () => player.losses.map((loss) => [loss, LOSS_NAMES[loss]]),
    binding("focus", () => player.race?.shown(store.state.focus).loss),
  )(store, "pullsOf");
  const row = numberField(t("Row"), {
    get: () => (player.race ? pulls.chosen + 1 : 1),
    set: (number) => pulls.choose(number - 1),
    check: (number) => integer(1, player.race?.sample.rows ?? 0)(number),
  });
  store.watch(null, row.refresh);
  player.onChange(() => {
    if (!player.race) return;
    inputs.hidden = isDrawable(player.race.state) || features().length <= 2;
    neurons.hidden = player.race.neurons === 1;
    row.refresh();
  });
  const name = html("span", { class: "name" }, t("Row"));
  const rowField = html(
    "label",
    { class: "field", "data-control": "rowNumber" },
    name,
    row.element,
  );
  return [inputs, html("div", { class: "row" }, neurons, racer, rowField)];
}

/** @param {HTMLElement} element @param {import("../shared/state/store.js").Store} store */
export function draw(element, store) {
  const stage = stageOf(store);
  const { player, pulls } = stage;
  player.showIn(element);
  const title = html("h2", { class: "step-title result" }, t("One step in full"));
  const playing = html(
    "p",
    { class: "step-playing hint", hidden: true },
    t("Pause to see the next step in full."),
  );
  const notes = html("p", { class: "hint result" });
  const cards = html("div", { class: "step-cards" });
  const head = html("div", { class: "row spread" }, title, ...choosers(stage));
  element.append(html("div", { class: "step-working" }, head, playing, notes, cards));
  const memory = newMemory();

  /** @param {State} state @param {() => boolean} isLate */
  async function ask(state, isLate) {
    if (player.isPlaying) return null;
    const race = await player.current();
    if (isLate()) return undefined;
    return race && accountOf(memory, race, race.frameStep(state.step), state.focus, pulls.chosen);
  }

  /** @param {Account | null} account @param {State} state */
  function show(account, state) {
    playing.hidden = !player.isPlaying;
    if (!account) {
      setText(title, t("One step in full"));
      for (const part of [notes, cards]) part.replaceChildren();
      return pulls.show(null);
    }
    const { step, racers, listed } = account;
    const [shown, { chosen }] = [shownWeights(account, state), pulls];
    setText(title, t("From step {from} to {to}", { from: whole(step), to: whole(step + 1) }));
    setText(notes, notesOn(account, shown, chosen, player.neuron, pulls.areDrawn).join(" "));
    const focused = cards.contains(document.activeElement) ? rowOf(document.activeElement) : null;
    const first = racers.find((racer) => racer.update);
    const choice = { listed, chosen, shown, isCrowded: racers.length > 2 };
    cards.replaceChildren(
      ...racers.map((racer) =>
        card(
          { ...racer, update: racer.update && ofOneClass(racer.update, player.neuron) },
          { ...choice, isFirst: racer === first },
        ),
      ),
    );
    cards.querySelector(`[data-row="${focused}"] button`)?.focus({ preventScroll: true });
    pulls.show(account);
  }

  // Out of view it gets no new account, and the old one's halos must leave the plane.
  const onOutdated = () => queueMicrotask(async () => (await view.current()) ?? pulls.show(null));
  /** @type {View<Account | null>} */
  const view = new View(store, { within: element, ask, show, onOutdated });
  // Playing is not in the state, and a download brings a new race for the same state.
  let last = { isPlaying: false, race: player.race };
  player.onChange(() => {
    const { isPlaying, race } = player;
    // It can come into view a moment before the race does, and then finds none.
    const isEmpty = !isPlaying && view.shown?.reply === null;
    if (isEmpty || isPlaying !== last.isPlaying || race !== last.race) view.refresh();
    last = { isPlaying, race };
  });
  linkRows(cards, pulls);
}

/** @param {EventTarget | null} target @returns {number | null} */
function rowOf(target) {
  const row = target instanceof Element && target.closest("tr")?.dataset.row;
  return row ? Number(row) : null;
}

/** Rows and points find each other. @param {HTMLElement} cards @param {import("./parts/race/step/pulls.js").Pulls} pulls */
function linkRows(cards, pulls) {
  for (const type of ["pointerover", "focusin"])
    cards.addEventListener(type, ({ target }) => pulls.pointAt(rowOf(target)));
  for (const type of ["pointerleave", "focusout"])
    cards.addEventListener(type, () => pulls.pointAt(null));
  cards.addEventListener("click", ({ target }) => {
    const row = rowOf(target);
    if (row !== null) pulls.choose(row);
  });
  pulls.onChange(() => {
    const { account, pointed } = pulls;
    const isInRest =
      !account?.listed.includes(pointed ?? -1) &&
      account?.lead?.rows.some(({ row }) => row === pointed);
    for (const line of all("[data-row], [data-rest]", cards)) {
      const isPointed = "rest" in line.dataset ? isInRest : rowOf(line) === pointed;
      line.classList.toggle("found", Boolean(isPointed));
    }
  });
}
