import assert from "node:assert/strict";
import { test } from "node:test";
import { legible } from "../../static/shared/chart/labels.js";

const BOX = [0, 0, 300, 100];

test("labels that run into each other are left out, and the rest stay", () => {
  const labels = [
    { text: "1.00", left: 30, top: 20 },
    { text: "5.60×10⁻⁹", left: 60, top: 90 },
    { text: "1.93×10⁻²²", left: 90, top: 90 },
    { text: "0", left: 200, top: 90 },
  ];
  assert.deepEqual(
    legible(labels, BOX, 12).map(({ text }) => text),
    ["1.00", "0"],
  );
});

test("a label at the edge is moved in, so that none of it is cut off", () => {
  const [{ left, top }] = legible([{ text: "6.14×10⁻⁶", left: 295, top: -3 }], BOX, 12);
  assert.ok(left <= 275 && top >= 6);
});
