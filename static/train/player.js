// Keeps the race in step with the state, and plays it back.

import { wantsLessMotion } from "../shared/chart/theme.js";
import { newest, onlyRefusal, remembering } from "../shared/net/api.js";
import { Announcer } from "../shared/state/announcer.js";
import { problemOf } from "../shared/state/dataset.js";
import { complain, dismiss } from "../shared/ui/notices.js";
import { chosenRateAt, enquiryOf } from "./experiment.js";
import { Race } from "./race.js";
import { TABLE, VIEW_KEYS } from "./state.js";

const RUN_KEYS = Object.keys(TABLE).filter((key) => !VIEW_KEYS.includes(key));
// Newton's method is over in ten steps, so it needs time to be seen.
const NEWTON_STEPS_A_SECOND = 3;
// With reduced motion the run keeps its pace, and is shown as this many stills a second.
const STILLS_A_SECOND = 1;

export class Player extends Announcer {
  /** The race on screen. It always has the frames up to `step`. @type {Race | null} */
  race = null;
  step = 0;
  isPlaying = false;
  /** @type {import("../shared/net/api.js").Refusal | null} */
  refusal = null;
  #sampleOf = remembering("points");
  #adviceOn = remembering("train");
  /** The race for the latest state; it replaces `race` once it has caught up. */
  #coming = null;
  #animation = 0;

  /** @param {import("../shared/state/store.js").Store} store */
  constructor(store) {
    super();
    this.store = store;
    store.watch(null, () => this.#follow());
  }

  /** @param {Race | null} race */
  #isCurrent(race) {
    return race !== null && RUN_KEYS.every((key) => race.state[key] === this.store.state[key]);
  }

  #follow() {
    const { step } = this.store.state;
    if (this.#isCurrent(this.race) && this.race.has(step)) this.#show(this.race);
    else this.load();
  }

  /** @param {Race} race */
  #show(race) {
    this.race = race;
    this.refusal = null;
    this.step = race.frameStep(this.store.state.step);
    this.announce();
  }

  load = newest(
    async (isStale) => {
      const { state } = this.store;
      if (!this.#isCurrent(this.#coming)) {
        const sample = await this.#sampleOf(problemOf(state));
        const enquiry = enquiryOf(state);
        const advice = enquiry && (await this.#adviceOn(enquiry));
        this.#coming = new Race(state, sample, advice, this.race);
      }
      const race = this.#coming;
      while (!race.has(state.step)) {
        await race.extend(state.step);
        if (isStale()) break;
      }
      if (race.has(this.store.state.step)) this.#show(race);
    },
    (refusal) => this.#report(refusal),
  );

  /** @param {import("../shared/net/api.js").Refusal | null} refusal */
  #report(refusal) {
    dismiss(this);
    if (!refusal) return;
    if (refusal.type !== "not_downloaded") complain(this, refusal.message);
    this.refusal = refusal;
    this.pause();
  }

  play() {
    if (this.#isCurrent(this.race) && this.step >= this.race.lastStep) this.rewind();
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
    if (!this.#isCurrent(race) || !race.has(this.store.state.step)) return;
    if (this.step >= race.lastStep) return this.pause();
    if (race.isShort(this.step))
      race.extend(this.step).catch((error) => this.#report(onlyRefusal(error)));
    if (frames > 1 || race.has(this.#nextStep(1))) this.advance(frames);
  }

  /** @param {number} frames */
  #nextStep(frames) {
    const { stride, lastStep } = this.race;
    return Math.min(lastStep, (Math.floor(this.store.state.step / stride) + frames) * stride);
  }

  /** @param {number} [frames] */
  advance(frames = 1) {
    if (this.race) this.store.set({ step: this.#nextStep(frames) });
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

  /** Start afresh from these parameters. @param {import("./experiment.js").Parameters} parameters */
  startFrom({ weights, bias }) {
    const { state } = this.store;
    this.store.set({
      ownStart: { weights, bias },
      step: 0,
      rate: chosenRateAt(state, state.step),
      rateChanges: [],
    });
  }

  /** The frame of the neuron in focus. @returns {import("./race.js").Frame} */
  get focused() {
    return this.race.shown(this.store.state.focus).at(this.step);
  }
}
