// The S-curve figure's two pictures: the students with the curve, and their losses in stacks.

import { classColor } from "../../../shared/chart/classes.js";
import { t } from "../../../shared/ui/i18n.js";
import { LOSS_NAMES } from "../../../shared/ui/losses.js";
import { percent, plain, precise } from "../../../shared/ui/numbers.js";
import { heightAt, paintChances, paintCurve, paintPoint, paintStem } from "./drawing.js";
import { SHIFT, studentName, THRESHOLD, TILT } from "./grips.js";
import { curveOf, MAX_HOURS, TRUTH } from "./state.js";

/** @import { LineStyle, Pen } from "../../../shared/chart/pen.js" */
/** @import { Measured, State } from "./state.js" */

/** @satisfies {Record<string, LineStyle>} */
export const LINES = {
  curve: { color: "ink", width: 3.5 },
  line: { color: "spare-0", width: 2.25, dash: "longdash" },
  truth: { color: "truth", width: 7, opacity: 0.45 },
};
/** Where a stack lies in its row, which is 1 high and has its heading at the top. */
const [BAR_TOP, BAR_BOTTOM] = [0.4, 0.94];

/** @param {Pen} pen @param {Measured} measured @param {State} state */
function paintDecisions(pen, { boundary, weight, decisions }, { threshold, students }) {
  const [left, right] = pen.frame.xRange;
  const cut = Math.min(right, Math.max(left, Number(boundary ?? right)));
  const first = Number(weight ? weight < 0 : decisions[0]);
  for (const [from, to, label] of [
    [left, cut, first],
    [cut, right, 1 - first],
  ]) {
    pen.rect(from, 0, to, 1, { fill: classColor(label), opacity: 0.12 });
    const text = label ? t("Predicts a pass") : t("Predicts a fail");
    const style = { dy: label ? -28 : 28, color: label ? "yes" : "no", weight: 650 };
    if (pen.frame.left(to) - pen.frame.left(from) > 90)
      pen.text((from + to) / 2, 1 - label, text, style);
  }
  pen.horizontal(threshold, { color: "ink", width: 1.25, dash: "dash" });
  if (cut > left && cut < right) pen.line([cut, cut], [0, 1], { color: "ink", width: 1.25 });
  for (const [index, [x, y]] of students.entries())
    if (Number(decisions[index]) !== y) pen.dot(x, y, { stroke: "alert", radius: 13, width: 2 });
}

/** Each area is named at the end where it is tall, if it is. @param {Pen} pen @param {import("./drawing.js").Curve} curve */
function paintNamedChances(pen, curve) {
  paintChances(pen, curve);
  if (pen.frame.box[2] < 420) return;
  for (const [x, anchor] of /** @type {const} */ ([
    [0.2, "start"],
    [MAX_HOURS - 0.2, "end"],
  ])) {
    const height = heightAt(curve, x);
    const style = { anchor, weight: 650 };
    if (height > 0.8) pen.text(x, 0.25, t("Chance of passing"), { ...style, color: "yes" });
    if (height < 0.2) pen.text(x, 0.75, t("Chance of failing"), { ...style, color: "no" });
  }
}

/** @param {Pen} pen @param {Measured} measured */
function paintLine(pen, { line: [slope, intercept] }) {
  const ends = pen.frame.xRange;
  const height = (/** @type {number} */ x) => slope * x + intercept;
  for (const x of ends) {
    const edge = Number(height(x) > 1);
    if (height(x) >= 0 && !edge) continue;
    const corners = [
      [(edge - intercept) / slope, edge],
      [x, edge],
      [x, height(x)],
    ];
    pen.polygon(corners, { fill: "alert", opacity: 0.3 });
    pen.text(x, height(x), edge ? t("above 1") : t("below 0"), {
      anchor: x > 0 ? "end" : "start",
      dx: x > 0 ? -44 : 44,
      dy: edge ? -3 : 3,
      color: "alert",
      weight: 650,
    });
  }
  pen.line(ends, ends.map(height), LINES.line);
}

/**
 * The points and the curve follow the hand at once. What is worked out follows with the reply.
 * @param {Pen} pen @param {State} state @param {{reply: Measured, state: State}} shown
 * @param {import("./grips.js").Grip[]} grips @param {number | undefined} pointed a grip's id
 */
export function paintScene(pen, state, shown, grips, pointed) {
  const has = (/** @type {string} */ layer) => state.layers.includes(layer);
  const curve = curveOf(state);
  if (has("threshold")) paintDecisions(pen, shown.reply, shown.state);
  else if (has("curve")) paintNamedChances(pen, curve);
  if (has("truth")) paintCurve(pen, TRUTH, LINES.truth);
  if (has("line")) paintLine(pen, shown.reply);
  if (has("curve")) {
    for (const [index, [x, y]] of has("stems") ? state.students.entries() : [])
      paintStem(pen, curve, x, y, index === pointed ? 5 : 2.5);
    paintCurve(pen, curve, LINES.curve);
  }
  for (const { id, x, y } of grips) {
    if (id === pointed) pen.dot(x, y, { stroke: "ink", radius: 13, width: 2 });
    if (id >= 0) paintPoint(pen, x, y, y, 8);
    else pen.handle(x, y);
    if (id === SHIFT) pen.text(x, y, "↔", { dx: curve.weight < 0 ? 22 : -22, weight: 700 });
    if (id === TILT) pen.text(x, y, "↕", { dy: y > 0.9 ? 20 : -20, weight: 700 });
    if (id === THRESHOLD) {
      const text = `${t("Threshold")} ${plain(y)}`;
      pen.text(x, y, text, { dx: -12, dy: y > 0.8 ? 12 : -12, anchor: "end" });
    }
  }
  const student = state.students[pointed ?? -1];
  const output = shown.reply.outputs[pointed ?? -1];
  if (!student || !has("curve") || output === undefined) return;
  const [x, y] = student;
  const side = x > MAX_HOURS / 2 ? -1 : 1;
  pen.dot(x, heightAt(curve, x), { fill: "ink", radius: 4.5 });
  pen.text(x, y, t("The curve says {chance} to pass", { chance: percent(output) }), {
    anchor: side < 0 ? "end" : "start",
    dx: 10 * side,
    dy: y ? 24 : -24,
    weight: 650,
  });
}

/** Each student's block in each stack. Rows count down from 0. @param {Measured} measured @param {State} state */
export const blocksOf = ({ losses }, { stacks }) =>
  stacks.flatMap((loss, row) => {
    let sum = 0;
    return losses[loss].map((value, id) => {
      sum += value;
      return { id, row, value, from: sum - value, to: sum };
    });
  });

/** @param {Pen} pen @param {Measured} measured @param {State} state @param {number | undefined} pointed */
export function paintStacks(pen, measured, state, pointed) {
  const student = state.students[pointed ?? -1];
  for (const { id, row, value, from, to } of blocksOf(measured, state)) {
    const [hours, label] = state.students[id];
    const box = /** @type {const} */ ([from, row + BAR_TOP, to, row + BAR_BOTTOM]);
    const end = Math.min(to, pen.frame.xRange[1]);
    const room = pen.frame.left(end) - pen.frame.left(from);
    // Its outline would make next to nothing look like something.
    if (room < 2 && id !== pointed) continue;
    const color = classColor(label);
    pen.rect(...box, { fill: color, opacity: id === pointed ? 0.6 : student ? 0.08 : 0.26 });
    pen.rect(...box, {
      stroke: id === pointed ? "ink" : color,
      width: id === pointed ? 2.5 : 1.25,
    });
    const names = [
      `${studentName([hours, label])}: ${precise(value, 3)}`,
      t("{hours} h", { hours: plain(hours) }),
    ];
    const name = names.find(({ length }) => 9 * length < room);
    if (name) pen.text((from + end) / 2, row + (BAR_TOP + BAR_BOTTOM) / 2, name, { weight: 650 });
  }
  for (const [row, loss] of state.stacks.entries()) {
    const total = precise(measured.totals[loss], 3);
    const value = student && precise(measured.losses[loss][pointed ?? 0], 3);
    const amount = value ? t("{value} of {total}", { value, total }) : total;
    const style = { anchor: /** @type {const} */ ("start"), dx: 1, color: loss, weight: 700 };
    pen.text(
      0,
      row + BAR_TOP / 2,
      t("{loss}, added up: {amount}", { loss: LOSS_NAMES[loss], amount }),
      style,
    );
  }
}

/** One sentence on the last stage that is shown. @param {Measured} measured @param {State} state */
export function storyOf({ losses, totals, decisions }, { layers, stacks, students, threshold }) {
  if (layers.includes("truth"))
    return t(
      "Each label is one draw from the true chance of passing, which nobody gets to see. Draw again, and the same hours give other labels.",
    );
  if (layers.includes("threshold"))
    return t("Predicting a pass from {threshold} up gets {right} of {count} students right.", {
      threshold: percent(threshold, 0),
      right: students.filter(([, label], index) => Number(decisions[index]) === label).length,
      count: students.length,
    });
  if (layers.includes("line"))
    return t(
      "A chance lies between 0 and 1. A sloping line must leave them; an S-curve never does.",
    );
  if (!layers.includes("curve")) return t("Each point is a student, who passed (1) or failed (0).");
  if (!stacks.length)
    return t("The curve's height is the chance of passing that it gives for those hours.");
  const worst = losses[stacks[0]].indexOf(Math.max(...losses[stacks[0]]));
  const share = (/** @type {string} */ loss) => losses[loss][worst] / totals[loss] || 0;
  const student = studentName(students[worst]);
  if (stacks.length > 1 && share("cross_entropy") > 0.5 && share("mse") < 0.5)
    return t(
      "Under cross-entropy, one student ({student}) costs more than all the others together. Under MSE that student does not, because no mistake can cost more than 1.",
      { student },
    );
  const shares = stacks.map((loss) =>
    t("{share} of {loss}", {
      share: percent(share(loss), 0),
      loss: LOSS_NAMES[loss],
    }),
  );
  return t("The student furthest from the curve ({student}) makes up {shares}.", {
    student,
    shares: new Intl.ListFormat(document.documentElement.lang).format(shares),
  });
}
