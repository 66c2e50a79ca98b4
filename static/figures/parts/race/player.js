// Keeps the race in step with the state, and plays it back.

import { wantsLessMotion } from "../../../shared/chart/theme.js";
import { onlyRefusal, remembering } from "../../../shared/net/api.js";
import { View } from "../../../shared/net/view.js";
import { Announcer } from "../../../shared/state/announcer.js";
import { problemOf } from "../../../shared/state/dataset.js";
import { complain, dismiss } from "../../../shared/ui/notices.js";
import { chosenRateAt, enquiryOf, lossesOf } from "./experiment.js";
import { Race } from "./race.js";
import { optimizerOf, RUN_KEYS } from "./state.js";

// An optimiser that finds its own step is done in about ten, so it needs time to be seen.
const OWN_STEPS_A_SECOND = 3;
// With reduced motion the run keeps its pace, and is shown as this many stills a second.
const STILLS_A_SECOND = 1;

/** @typedef {import("../../../shared/state/store.js").State} State */

/** @param {State} a @param {State} b */
const isSameRun = (a, b) => RUN_KEYS.every((key) => a[key] === b[key]);

export class Player extends Announcer {
  /** The race on screen. It always has the frames up to `step`. @type {Race | null} */
  race = null;
  step = 0;
  isPlaying = false;
  #sampleOf = remembering("points");
  #adviceOn = remembering("train");
  /** The race for the latest state; it replaces `race` once it has caught up. @type {Race | null} */
  #coming = null;
  #animation = 0;
  /** @type {Map<Element, View<Race>>} */
  #views = new Map();

  /** @param {import("../../../shared/state/store.js").Store} store */
  constructor(store) {
    super();
    this.store = store;
    store.onJump(() => this.pause());
  }

  /** The race is fetched only while one such element is in view. @param {Element} element */
  showIn(element) {
    if ([...this.#views.keys()].some((other) => other.contains(element))) return;
    /** @type {View<Race>} */
    const view = new View(this.store, {
      within: element,
      ask: (state, isLate) => this.#raceFor(state, isLate),
      show: (race, { step }) => {
        this.race = race;
        this.step = race.frameStep(step);
        this.announce();
      },
      report: (refusal) => {
        dismiss(this);
        if (!refusal) return;
        if (refusal.type !== "not_downloaded") complain(this, refusal.message);
        this.pause();
      },
    });
    this.#views.set(element, view);
  }

  /** `race`, for what runs only once there is one, such as a chart's painting. */
  get onScreen() {
    if (!this.race) throw new Error("No race has arrived yet.");
    return this.race;
  }

  get refusal() {
    return [...this.#views.values()].find((view) => view.refusal)?.refusal ?? null;
  }

  get #isCurrent() {
    return [...this.#views.values()].some((view) => view.isCurrent);
  }

  /** Waits for the race of the present state. Null if it is refused or out of view. */
  async current() {
    const races = await Promise.all([...this.#views.values()].map((view) => view.current()));
    return races.find(Boolean) ?? null;
  }

  /** Ask again, as after a download. */
  refresh = () => Promise.all([...this.#views.values()].map((view) => view.refresh()));

  /** The race with its frames up to the state's step. @param {State} state @param {() => boolean} isLate */
  async #raceFor(state, isLate) {
    const known = () => [this.race, this.#coming].find((one) => one && isSameRun(one.state, state));
    let race = known();
    if (!race) {
      const sample = await this.#sampleOf(problemOf(state));
      const enquiry = enquiryOf(state, sample);
      const advice = enquiry && (await this.#adviceOn(enquiry));
      // Another figure may have asked at the same time.
      race = known() ?? new Race(state, sample, advice, this.race);
      this.#coming = race;
    }
    while (!race.has(state.step)) {
      await race.extend(state.step);
      if (isLate() && !race.has(state.step)) return undefined;
    }
    return race;
  }

  play() {
    if (this.refusal) this.refresh();
    if (this.#isCurrent && this.step >= this.onScreen.lastStep) this.rewind();
    this.isPlaying = true;
    let due = 0;
    const tick = (/** @type {number} */ now) => {
      this.#animation = requestAnimationFrame(tick);
      const { state } = this.store;
      const pace = optimizerOf(state).hasRate ? state.speed : OWN_STEPS_A_SECOND;
      const frames = wantsLessMotion() ? pace / STILLS_A_SECOND : 1;
      // Frames come a little early or late; half a frame of slack keeps one step to each.
      if (now < due - 8) return;
      due = Math.max(due, now - 8) + (1000 * frames) / pace;
      this.#playFrames(frames);
    };
    cancelAnimationFrame(this.#animation);
    this.#animation = requestAnimationFrame(tick);
    this.announce();
  }

  /** @param {number} frames */
  #playFrames(frames) {
    const { race } = this;
    if (!race || !this.#isCurrent) return;
    if (this.step >= race.lastStep) return this.pause();
    // If this is refused, the view asks again when the playhead gets there, and says why.
    race.keepAhead(this.step).catch(onlyRefusal);
    this.advance(frames);
  }

  /** @param {number} [frames] */
  advance(frames = 1) {
    if (!this.race) return;
    const { stride, lastStep } = this.race;
    const step = (Math.floor(this.store.state.step / stride) + frames) * stride;
    this.store.set({ step: Math.min(lastStep, step) });
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    this.isPlaying = false;
    this.announce();
  }

  /** Back to the same start, with the learning rate that is showing. */
  rewind() {
    const { state } = this.store;
    this.store.set({ step: 0, rate: chosenRateAt(state, state.step), rateChanges: [] });
  }

  /** A new rate applies from the playhead on; the steps before it stay as they were. @param {number} rate */
  changeRate(rate) {
    const { step } = this;
    if (step === 0) return this.store.set({ rate, rateChanges: [] });
    const earlier = this.store.state.rateChanges.filter(
      (/** @type {number[]} */ [from]) => from < step,
    );
    this.store.set({ step, rateChanges: [...earlier, [step, rate]] });
  }

  /** Start afresh from these parameters. @param {import("./layer.js").Parameters} parameters */
  startFrom({ weights, bias }) {
    const { state } = this.store;
    this.store.set({
      ownStart: { weights, bias },
      step: 0,
      rate: chosenRateAt(state, state.step),
      rateChanges: [],
    });
  }

  /** The losses that race in the present state, which the race on screen may not have yet. */
  get losses() {
    return lossesOf(this.store.state, this.race?.sample);
  }

  /** The one of them in focus. */
  get focus() {
    const { losses } = this;
    return losses.find((loss) => loss === this.store.state.focus) ?? losses[0];
  }

  /** Which of the neurons is on show. */
  get neuron() {
    return Math.min(this.store.state.neuron, (this.race?.neurons ?? 1) - 1);
  }

  /** The frame of the racer in focus. @returns {import("./race.js").Frame} */
  get focused() {
    return this.onScreen.shown(this.store.state.focus).at(this.step);
  }
}
