// Editing points. Each keeps its own place in train or test, so an edit moves no other.

import { classGlyph, MAX_DRAWN_CLASSES } from "../../../shared/chart/classes.js";
import {
  classCountOf,
  classNames,
  hasTwoCoordinates,
  isDrawable,
  MAX_POINTS,
} from "../../../shared/state/dataset.js";
import { t } from "../../../shared/ui/i18n.js";
import { confirmBriefly } from "../../../shared/ui/notices.js";
import { rounded } from "../../../shared/ui/numbers.js";

const SOURCE_KEYS = ["points", "data", "size", "noise", "classes", "seed", "test"];

/** Each class's name, after its shape if the plane draws it. @param {{classes: string[]}} sample */
export const markedNames = ({ classes }) =>
  classNames(classes).map((name, index) =>
    classes.length > MAX_DRAWN_CLASSES ? name : `${classGlyph(index)} ${name}`,
  );

/** The label that a tool gives to new points, or null. @param {string} tool @param {number} count of classes */
export function labelOfTool(tool, count) {
  const label = { no: 0, yes: 1 }[tool] ?? Number(tool.match(/^class-(\d)$/)?.[1]);
  return Number.isNaN(label) ? null : Math.min(label, count - 1);
}

export class Points {
  /** @type {{sample: import("./race.js").Sample | null, points: number[][]}} */
  #fromSample = { sample: null, points: [] };

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.store = player.store;
  }

  /** Each as [label, 1 for test, ...columns]. Edits show at once, ahead of the server. @returns {number[][]} */
  get all() {
    const { race } = this.player;
    if (this.store.state.points && this.isEditable) return this.store.state.points;
    if (race && race.sample !== this.#fromSample.sample) {
      const { x, y, is_test: isTest } = race.sample;
      const width = hasTwoCoordinates(race.state) ? 2 : undefined;
      const points = x.map((row, index) => [
        y[index],
        Number(isTest[index]),
        ...row.slice(0, width),
      ]);
      this.#fromSample = { sample: race.sample, points };
    }
    return this.#fromSample.points;
  }

  /** Not while other data is on its way: an edit would bring the old points back. */
  get isEditable() {
    const { race } = this.player;
    const { state } = this.store;
    if (!race || !isDrawable(race.state)) return false;
    if (state.points) return hasTwoCoordinates(state) === hasTwoCoordinates(race.state);
    return SOURCE_KEYS.every((key) => race.state[key] === state[key]);
  }

  /** One input and two classes: they are drawn at 0 and 1, with the S-curve through them. */
  get areOnCurve() {
    return this.all[0]?.length === 3 && this.classCount === 2;
  }

  get classCount() {
    return this.player.race?.sample.classes.length ?? 2;
  }

  get selected() {
    return Math.min(this.store.state.probe, this.all.length - 1);
  }

  /** @param {number[][]} points @param {number} probe @param {string} [news] */
  #save(points, probe, news) {
    if (!this.isEditable) return;
    if (points.length > MAX_POINTS) {
      confirmBriefly(this, t("There is room for {count} points.", { count: MAX_POINTS }));
    } else if (points.every(([, isTest]) => isTest)) {
      confirmBriefly(this, t("One training point has to stay."));
    } else {
      this.store.set({ points, probe, classes: classCountOf(this.store.state) });
      // With the tools out of sight, nothing has said what a click does.
      if (news && !document.querySelector('[data-control="tool"]')?.getClientRects().length)
        confirmBriefly(this, news);
    }
  }

  /** New points are for training. @param {number} label @param {number} x @param {number} y */
  add(label, x, y) {
    const point = [label, 0, rounded(x), rounded(y)].slice(0, this.all[0].length);
    this.#save([...this.all, point], this.all.length, t("You added a point. Undo takes it away."));
  }

  /** @param {number} index @param {number} x @param {number} y @param {number} [label] */
  move(index, x, y, label = this.all[index][0]) {
    const isTest = this.all[index][1];
    this.#save(this.all.with(index, [label, isTest, x, y].slice(0, this.all[0].length)), index);
  }

  /** To the next class. @param {number} index */
  relabel(index) {
    const label = (this.all[index][0] + 1) % this.classCount;
    this.#save(
      this.all.with(index, this.all[index].with(0, label)),
      index,
      t("You relabelled a point. Undo changes it back."),
    );
  }

  /** @param {number} index */
  remove(index) {
    this.#save(
      this.all.toSpliced(index, 1),
      Math.max(0, index - 1),
      t("You deleted a point. Undo brings it back."),
    );
  }
}
