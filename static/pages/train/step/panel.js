// One step in full: the update that follows the playhead, for all the racers side by side.

import { View } from "../../../shared/net/view.js";
import { classNames, isDrawable } from "../../../shared/state/dataset.js";
import { integer } from "../../../shared/state/schema.js";
import { all, byId, setOptions, setText } from "../../../shared/ui/dom.js";
import { t } from "../../../shared/ui/i18n.js";
import { LOSS_NAMES } from "../../../shared/ui/losses.js";
import { whole } from "../../../shared/ui/numbers.js";
import { accountOf } from "./asking.js";
import { card } from "./card.js";
import { ofOneClass } from "./one-class.js";

/** @typedef {import("./asking.js").Account} Account */
/** @typedef {import("../../../shared/state/store.js").State} State */

/** The weights that are written out: of a wide table, those of the plane's axes. @param {Account} account @param {State} state */
function shownWeights({ race }, { across, up }) {
  const { features } = race.sample;
  if (isDrawable(race.state) || features.length <= 2) return [...features.keys()];
  return [...new Set([across, up].map((column) => Math.min(column, features.length - 1)))];
}

/** What a reader needs to know in order to follow this update. @param {Account} account @param {number[]} shown @param {number} chosen @param {number} neuron */
function notesOn({ race, step, racers, lead }, shown, chosen, neuron) {
  const update = racers.find((racer) => racer.update)?.update;
  if (!update) return [];
  const { features } = race.sample;
  const names = features.flatMap((name, index) =>
    shown.includes(index) && (index > 1 || !isDrawable(race.state))
      ? [`u${index + 1} = ${name}`]
      : [],
  );
  const batch = { count: whole(update.batch_rows), loss: LOSS_NAMES[lead.loss] };
  return [
    update.classes
      ? t(
          "This is the neuron of {name}; the others move by the same rule. Pulls and the distance moved count all neurons. u is an input, x the logit, q the output and p the label's share for this class.",
          { name: classNames(update.classes)[neuron] },
        )
      : t("u is an input, z the label and x the logit."),
    names.length > 0 && `${names.join(", ")}.`,
    update.rest.rows > 0 &&
      t("Of the batch's {count} rows, those that pull hardest on {loss} are listed.", batch),
    t("A halo on the plane shows how hard its point pulls."),
    update.batch_rows < update.divisor &&
      t("This last batch of the epoch is short, so its step is as much shorter."),
    race.training.standardize && t("Inputs and weights are in standardised units."),
    shown.length < features.length &&
      t("The other {count} inputs are one term of x, and their weights move by the same rule.", {
        count: whole(features.length - shown.length),
      }),
    !update.rows.some((/** @type {{row: number}} */ { row }) => row === chosen) &&
      t("Row {number} is not in this batch, so it does not pull.", { number: chosen + 1 }),
    step >= race.lastStep
      ? t("The run is over; this step would come next.")
      : race.stride > 1 && t("The timeline moves {count} steps at a time.", { count: race.stride }),
  ].filter(Boolean);
}

/**
 * @param {import("../player.js").Player} player @param {import("./pulls.js").Pulls} pulls
 * @returns {Record<string, import("../../../shared/ui/controls.js").Binding>}
 */
export function startStep(player, pulls) {
  const { store } = player;
  const cards = byId("step-cards");
  let listedFeatures = null;

  /** @param {State} state @param {() => boolean} isLate */
  async function ask(state, isLate) {
    if (state.detail !== "step" || player.isPlaying) return null;
    const race = await player.view.current();
    if (isLate()) return undefined;
    return race && accountOf(race, race.frameStep(state.step), state.focus, pulls.chosen);
  }

  /** @param {Account | null} account @param {State} state */
  function show(account, state) {
    byId("step-playing").hidden = !player.isPlaying;
    if (!account) {
      setText(byId("step-title"), t("One step in full"));
      for (const part of [byId("step-notes"), cards]) part.replaceChildren();
      return pulls.show(null);
    }
    const { race, step, racers, listed } = account;
    const [shown, { chosen }] = [shownWeights(account, state), pulls];
    const title = t("From step {from} to {to}", { from: whole(step), to: whole(step + 1) });
    setText(byId("step-title"), title);
    setText(byId("step-notes"), notesOn(account, shown, chosen, player.neuron).join(" "));
    offerChoices(race);
    const focused = cards.contains(document.activeElement) ? rowOf(document.activeElement) : null;
    const first = racers.find((racer) => racer.update);
    const choice = { listed, chosen, shown, isCrowded: racers.length > 2 };
    cards.replaceChildren(
      ...racers.map((racer) =>
        card(
          { ...racer, update: ofOneClass(racer.update, player.neuron) },
          { ...choice, isFirst: racer === first },
        ),
      ),
    );
    cards.querySelector(`[data-row="${focused}"] button`)?.focus({ preventScroll: true });
    pulls.show(account);
  }

  /** @param {import("../race.js").Race} race */
  function offerChoices({ sample, state, tracks }) {
    byId("step-inputs").hidden = isDrawable(state) || sample.features.length <= 2;
    for (const option of byId("pullsOf-select").options)
      option.hidden = option.disabled = !tracks.some(({ loss }) => loss === option.value);
    if (listedFeatures === sample.features) return;
    listedFeatures = sample.features;
    for (const [id, key] of Object.entries({ firstInput: "across", secondInput: "up" })) {
      setOptions(byId(`${id}-select`), [...sample.features.entries()]);
      byId(`${id}-select`).value = columnOf(key);
    }
  }

  /** @param {string} key */
  const columnOf = (key) =>
    Math.min(store.state[key], (player.race?.sample.features.length ?? 1) - 1);

  const view = new View(store, { ask, show, within: "#detail-step, #plane" });
  // Playing is not in the state, and a download brings a new race for the same state.
  let last = { isPlaying: false, race: null };
  player.onChange(() => {
    const { isPlaying, race } = player;
    if (isPlaying !== last.isPlaying || race !== last.race) view.refresh();
    last = { isPlaying, race };
  });
  linkRows(cards, pulls);

  /** @param {string} key */
  const input = (key) => ({
    get: () => columnOf(key),
    set: (/** @type {number} */ column) => store.set({ [key]: column }),
    check: store.table[key][1],
  });
  return {
    firstInput: input("across"),
    secondInput: input("up"),
    pullsOf: {
      get: () => player.race?.shown(store.state.focus).loss,
      set: (focus) => store.set({ focus }),
      check: store.table.focus[1],
    },
    rowNumber: {
      get: () => (player.race ? pulls.chosen + 1 : 1),
      set: (number) => pulls.choose(number - 1),
      check: (number) => integer(1, player.race?.sample.rows ?? 0)(number),
    },
  };
}

/** @param {EventTarget | null} target @returns {number | null} */
function rowOf(target) {
  const row = target instanceof Element && target.closest("tr")?.dataset.row;
  return row ? Number(row) : null;
}

/** Rows and points find each other. @param {HTMLElement} cards @param {import("./pulls.js").Pulls} pulls */
function linkRows(cards, pulls) {
  for (const type of ["pointerover", "focusin"])
    cards.addEventListener(type, ({ target }) => pulls.pointAt(rowOf(target)));
  for (const type of ["pointerleave", "focusout"])
    cards.addEventListener(type, () => pulls.pointAt(null));
  cards.addEventListener("click", ({ target }) => {
    if (rowOf(target) !== null) pulls.choose(rowOf(target));
  });
  pulls.onChange(() => {
    const { account, pointed } = pulls;
    const isInRest =
      !account?.listed.includes(pointed) && account?.lead?.rows.some(({ row }) => row === pointed);
    for (const line of all("[data-row], [data-rest]", cards)) {
      const isPointed = "rest" in line.dataset ? isInRest : rowOf(line) === pointed;
      line.classList.toggle("found", Boolean(isPointed));
    }
  });
}
