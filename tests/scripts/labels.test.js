import assert from "node:assert/strict";
import { test } from "node:test";
import { legible } from "../../static/shared/chart/labels.js";

const BOX = [0, 0, 300, 100];

test("a label that runs into another moves away from its bar, or else is left out", () => {
  const labels = [60, 70, 80, 200].map((left) => ({ text: "5.60×10⁻⁹", left, top: 90, away: -1 }));
  assert.deepEqual(
    legible(labels, BOX, 12).map(({ left, top }) => `${left} ${top}`),
    ["60 90", "70 78", "200 90"],
  );
});

test("a label at the edge is moved in, so that none of it is cut off", () => {
  const [{ left, top }] = legible([{ text: "6.14×10⁻⁶", left: 295, top: -3, away: -1 }], BOX, 12);
  assert.ok(left <= 275 && top >= 6);
});
