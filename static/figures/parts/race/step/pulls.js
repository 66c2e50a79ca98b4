// How hard each point pulls, drawn on the plane, and which row is pointed at there or in a table.

import { Announcer } from "../../../../shared/state/announcer.js";
import { t } from "../../../../shared/ui/i18n.js";
import { precise } from "../../../../shared/ui/numbers.js";

const WIDEST_HALO = 15;

/** @typedef {(point: number[]) => [number, number]} Placer */

export class Pulls extends Announcer {
  /** @type {import("./asking.js").Account | null} */
  account = null;
  /** The row under the pointer or the keyboard's focus. @type {number | null} */
  pointed = null;
  /** Whether there is a plane to draw them on. */
  areDrawn = false;

  /** @param {import("../points.js").Points} points */
  constructor(points) {
    super();
    this.points = points;
    this.store = points.store;
  }

  /** The row whose working is written out: the ringed point, unless an undrawn row was chosen. */
  get chosen() {
    const { rows, places } = this.points.player.onScreen.sample;
    const { row, probe } = this.store.state;
    const isUndrawn = row !== null && row < rows && !places.includes(row);
    return isUndrawn ? row : places[Math.min(probe, places.length - 1)];
  }

  /** @param {number} row */
  choose(row) {
    const probe = this.points.player.onScreen.sample.places.indexOf(row);
    this.store.set(probe < 0 ? { row } : { probe, row: null });
  }

  /** @param {import("./asking.js").Account | null} account */
  show(account) {
    if (account === this.account) return;
    this.account = account;
    this.announce();
  }

  /** @param {number | null} row */
  pointAt(row) {
    if (row === this.pointed) return;
    this.pointed = row;
    if (this.account) this.announce();
  }

  /** Rows are placed by their own inputs, since a large table draws only some of its points. @param {Placer} place */
  #placed(place) {
    if (!this.account?.lead) return [];
    const { race, lead, racers } = this.account;
    const { centres, scales } = race.sample;
    const listed = racers.find(({ loss }) => loss === lead.loss)?.update?.rows ?? [];
    const rows = new Map([...lead.rows, ...listed].map((row) => [row.row, row]));
    return [...rows.values()].map(({ row, inputs, label, pull }) => {
      const columns = inputs.map((/** @type {number} */ x, i) => x * scales[i] + centres[i]);
      return { row, pull, at: place([Number(label), 0, ...columns]) };
    });
  }

  /** A halo's area beyond its point is its pull. @param {import("../../../../shared/chart/pen.js").Pen} pen @param {Placer} place @param {number} inner the points' radius */
  paintHalos(pen, place, inner) {
    // One scale for all the racers, which stops at 1, so that weak pulls look weak.
    const racers = this.account?.racers ?? [];
    const largest = Math.max(1, ...racers.map(({ update }) => update?.largest_pull ?? 0));
    for (const { pull, at } of this.#placed(place)) {
      const radius = Math.sqrt(inner ** 2 + (WIDEST_HALO ** 2 * pull) / largest);
      const color = this.account?.lead?.loss;
      pen.dot(...at, { fill: color, stroke: color, width: 1, radius, opacity: 0.22 });
    }
  }

  /** @param {import("../../../../shared/chart/pen.js").Pen} pen @param {Placer} place */
  paintNames(pen, place) {
    const placed = this.#placed(place);
    for (const { row, at } of placed)
      if (this.account?.listed.includes(row)) pen.dot(...at, { stroke: "ink", radius: 5.5 });
    for (const { row, pull, at } of placed) {
      if (row !== this.pointed && row !== this.chosen) continue;
      const isPointed = row === this.pointed;
      pen.dot(...at, { stroke: "ink", radius: isPointed ? 12 : 8.5, width: isPointed ? 3 : 1.75 });
      const name = t("Row {number}: pull {pull}", { number: row + 1, pull: precise(pull, 3) });
      // Near a side of the plane the name runs inwards, so that it is not cut off.
      const [left, right] = pen.frame.xRange;
      const across = (at[0] - left) / (right - left);
      const anchor = across < 0.25 ? "start" : across > 0.75 ? "end" : "middle";
      if (isPointed || this.pointed === null)
        pen.text(...at, name, { dy: -20, weight: 700, anchor });
    }
  }
}
