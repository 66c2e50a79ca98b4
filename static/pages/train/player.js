// Keeps the race in step with the state, and plays it back.

import { wantsLessMotion } from "../../shared/chart/theme.js";
import { onlyRefusal, remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { Announcer } from "../../shared/state/announcer.js";
import { problemOf, shownName } from "../../shared/state/dataset.js";
import { complain, dismiss } from "../../shared/ui/notices.js";
import { chosenRateAt, enquiryOf } from "./experiment.js";
import { Race } from "./race.js";
import { TABLE, VIEW_KEYS } from "./state.js";

const RUN_KEYS = Object.keys(TABLE).filter((key) => !VIEW_KEYS.includes(key));
// Newton's method is over in ten steps, so it needs time to be seen.
const NEWTON_STEPS_A_SECOND = 3;
// With reduced motion the run keeps its pace, and is shown as this many stills a second.
const STILLS_A_SECOND = 1;

/** @typedef {import("../../shared/state/store.js").State} State */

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

  /** @param {import("../../shared/state/store.js").Store} store */
  constructor(store) {
    super();
    this.store = store;
    /** @type {View<Race>} */
    this.view = new View(store, {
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
    store.onJump(() => this.pause());
  }

  get refusal() {
    return this.view.refusal;
  }

  /** The race with its frames up to the state's step. @param {State} state @param {() => boolean} isLate */
  async #raceFor(state, isLate) {
    let race = [this.race, this.#coming].find((one) => one && isSameRun(one.state, state));
    if (!race) {
      const sample = await this.#sampleOf(problemOf(state));
      sample.features = sample.features.map((name) => shownName(state, name));
      const enquiry = enquiryOf(state);
      const advice = enquiry && (await this.#adviceOn(enquiry));
      race = new Race(state, sample, advice, this.race);
      this.#coming = race;
    }
    while (!race.has(state.step)) {
      await race.extend(state.step);
      if (isLate() && !race.has(state.step)) return undefined;
    }
    return race;
  }

  play() {
    if (this.refusal) this.view.refresh();
    if (this.view.isCurrent && this.step >= this.race.lastStep) this.rewind();
    this.isPlaying = true;
    let due = 0;
    const tick = (/** @type {number} */ now) => {
      this.#animation = requestAnimationFrame(tick);
      const { optimizer, speed } = this.store.state;
      const pace = optimizer === "newton" ? NEWTON_STEPS_A_SECOND : speed;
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
    if (!this.view.isCurrent) return;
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
    const earlier = this.store.state.rateChanges.filter(([from]) => from < step);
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

  /** Which of the neurons is on show. */
  get neuron() {
    return Math.min(this.store.state.neuron, (this.race?.neurons ?? 1) - 1);
  }

  /** The frame of the racer in focus. @returns {import("./race.js").Frame} */
  get focused() {
    return this.race.shown(this.store.state.focus).at(this.step);
  }
}
