// An experiment's runs, fetched in short pieces ahead of the playhead.

import { post } from "../../../shared/net/api.js";
import { lossChoice, MISTAKE_DRIVEN, TYPED } from "../../../shared/ui/losses.js";
import { clamp } from "../../../shared/ui/numbers.js";
import { chosenRateAt, lossesOf, objectiveOf, planOf } from "./experiment.js";
import { hasManyClasses } from "./layer.js";
import { guessOf } from "./leader.js";

// A long run shows every nth step, so that it still plays in about twenty seconds.
const MAX_FRAMES = 1200;
const MAX_KEPT_WEIGHTS = 1000 * MAX_FRAMES;
// Pieces end at fixed frames, so that a site can ship the replies of a whole race. The first is
// short, to be shown soon; the others are long, since a request costs as much as sixty steps.
const PIECE_FRAMES = { first: 60, later: 120 };
const FRAMES_AHEAD = 40;
const PIECE_CELLS = 2e7;

/** @import { BodyOf, ReplyOf } from "../../../shared/net/api.js" */
/** @typedef {ReplyOf<"points">} Sample */
/** @typedef {ReplyOf<"train">} Trained */
/** @typedef {{[K in keyof Trained["history"]]: Trained["history"][K][number]}} Frame one step of the history */
/** @typedef {Omit<Trained, "history" | "model">} Piece */

/** One loss's run. */
class Track {
  /** @type {Frame[]} */
  frames = [];
  /** The reply of each piece, without its history. @type {Piece[]} */
  pieces = [];
  /** A model file of this run; only its weights change on the way. @type {Trained["model"] | null} */
  model = null;

  /** @param {import("../../../shared/ui/losses.js").LossName} loss */
  constructor(loss) {
    this.loss = loss;
  }

  get reached() {
    return this.pieces.at(-1)?.state.step ?? -1;
  }

  /** The last reply, once the run is over. */
  get ending() {
    const last = this.pieces.at(-1);
    return last && last.status !== "paused" ? last : null;
  }

  /** The last reply, if the run is over by this step. @param {number} step */
  endingBy(step) {
    return step >= this.reached ? this.ending : null;
  }

  /** @param {number} step @returns {Frame[]} */
  upTo(step) {
    return this.frames.slice(0, this.frames.findLastIndex((frame) => frame.step <= step) + 1);
  }

  /** @param {number} step @returns {Frame} */
  at(step) {
    return this.frames.findLast((frame) => frame.step <= step) ?? this.frames[0];
  }

  /** @param {Trained} reply */
  append({ history, model, ...reply }) {
    this.model = model;
    this.pieces.push(reply);
    history.step.forEach((_, index) => {
      const columns = Object.entries(history).map(([name, values]) => [name, values[index]]);
      this.frames.push(Object.fromEntries(columns));
    });
  }

  /** A copy of the pieces that end by `step`. @param {number} step */
  cutAt(step) {
    const copy = new Track(this.loss);
    copy.pieces = this.pieces.filter(
      (piece) => piece.state.step <= step && piece.status === "paused",
    );
    copy.model = this.model;
    copy.frames = this.upTo(copy.reached);
    return copy;
  }
}

export class Race {
  /** @type {Promise<unknown> | null} */
  #fetching = null;
  #firstRate;

  /**
   * @param {import("../../../shared/state/store.js").State} state @param {Sample} sample
   * @param {Trained | null} advice the engine's defaults, if the state leaves any to it
   * @param {Race | null} earlier a race whose steps are reused as far as they are the same
   */
  constructor(state, sample, advice, earlier) {
    this.state = state;
    /** @type {[step: number, rate: number][]} */
    this.rateChanges = state.rateChanges;
    this.sample = sample;
    this.guess = guessOf(sample);
    this.problem = objectiveOf(state, sample);
    this.penalties = [...(this.problem.l1 ? ["L1"] : []), ...(this.problem.l2 ? ["L2"] : [])];
    this.neurons = hasManyClasses(sample) ? sample.classes.length : 1;
    const { training, rate, totalSteps } = planOf(state, sample, advice);
    this.training = training;
    this.#firstRate = rate;
    this.totalSteps = totalSteps;
    const room = MAX_KEPT_WEIGHTS / (this.neurons * sample.features.length);
    this.stride = Math.ceil(this.totalSteps / Math.min(MAX_FRAMES, room));
    const shared = earlier ? this.#stepsSharedWith(earlier) : -1;
    /** @type {Track[]} */
    this.tracks = lossesOf(state, sample).map((loss) => {
      const isRetyped = loss === TYPED && earlier?.state.formula !== state.formula;
      return earlier?.track(loss)?.cutAt(isRetyped ? -1 : shared) ?? new Track(loss);
    });
  }

  /** Undefined if the optimiser has none. @param {number} step @returns {number | undefined} */
  rateAt(step) {
    if (this.#firstRate === null) return undefined;
    return chosenRateAt(this.state, step) ?? this.#firstRate;
  }

  /** One racer's run, at the rate of `step`. @param {string} loss @param {number} step */
  request(loss, step) {
    return /** @type {BodyOf<"train">} */ ({
      ...this.training,
      // Such a rule knows only right and wrong, so it races on the labels as they are.
      ...(MISTAKE_DRIVEN.includes(loss) && { label_smoothing: undefined }),
      learning_rate: this.rateAt(step),
      loss: lossChoice(loss, /** @type {{formula: string}} */ (this.state)),
    });
  }

  /** The step at which the rate for `step` was chosen. @param {number} step @returns {number} */
  rateSince(step) {
    return this.rateChanges.findLast(([from]) => from <= step)?.[0] ?? 0;
  }

  /** The last step up to `step` that has a frame: a long run keeps only every nth. @param {number} step */
  frameStep(step) {
    if (step >= this.lastStep) return this.lastStep;
    return Math.max(step - (step % this.stride), this.rateSince(step));
  }

  /** @param {Race} other */
  #stepsSharedWith(other) {
    if (JSON.stringify(other.training) !== JSON.stringify(this.training)) return -1;
    const changes = [[0], ...this.rateChanges, ...other.rateChanges].map(([step]) => step);
    return Math.min(...changes.filter((step) => this.rateAt(step) !== other.rateAt(step)));
  }

  /** @param {string} loss @returns {Track | undefined} */
  track(loss) {
    return this.tracks.find((track) => track.loss === loss);
  }

  /** The track for `loss`, or the first if that loss is not racing. @param {string} loss @returns {Track} */
  shown(loss) {
    return this.track(loss) ?? this.tracks[0];
  }

  get lastStep() {
    const isOver = this.tracks.every((track) => track.ending);
    return isOver ? Math.max(...this.tracks.map((track) => track.reached)) : this.totalSteps;
  }

  /** @param {number} step @returns {import("./leader.js").Run[]} */
  runsTo(step) {
    return this.tracks.map((track) => ({
      loss: track.loss,
      frames: track.upTo(step),
      hasDiverged: track.endingBy(step)?.status === "diverged",
    }));
  }

  /** @param {number} step */
  has(step) {
    return this.tracks.every((track) => track.ending || track.reached >= step);
  }

  /** Fetch more if playing from `step` would soon run out of frames. @param {number} step */
  async keepAhead(step) {
    const ahead = step + FRAMES_AHEAD * this.stride;
    if (!this.has(ahead)) await this.extend(ahead);
  }

  /** Fetch one more piece of each run, towards `step`. @param {number} step */
  extend(step) {
    const { first, later } = PIECE_FRAMES;
    const wanted = (first + later * Math.ceil((step / this.stride - first) / later)) * this.stride;
    const behind = this.tracks.filter((track) => !track.ending && track.reached < wanted);
    this.#fetching ??= Promise.all(behind.map((track) => this.#fetchPiece(track, wanted))).finally(
      () => {
        this.#fetching = null;
      },
    );
    return this.#fetching;
  }

  /** @param {Track} track @param {number} wanted */
  async #fetchPiece(track, wanted) {
    const from = Math.max(0, track.reached);
    const cells = this.sample.rows * this.neurons * (this.sample.features.length + 8);
    const affordable = clamp(Math.floor(PIECE_CELLS / cells), 2, MAX_FRAMES / 2) * this.stride;
    const changes = this.rateChanges.map(([step]) => step).filter((step) => step > from);
    const reply = await post("train", {
      ...this.request(track.loss, from),
      state: track.pieces.at(-1)?.state,
      steps: Math.min(wanted, from - (from % this.stride) + affordable, ...changes) - from,
      record_every: this.stride,
    });
    // After a failure of another track, two calls may have asked for the same piece.
    if (Math.max(0, track.reached) === from) track.append(reply);
  }
}
