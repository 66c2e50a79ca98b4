import assert from "node:assert/strict";
import { test } from "node:test";
import { classAxis, laidOut } from "../../static/pages/stability/shapes.js";

const WIDE = JSON.parse("[[1, 2, 3], [4, 5, 6]]");
const TALL = JSON.parse("[[1, 4], [2, 5], [3, 6]]");
const FLAT = [1, 2, 3, 4, 5, 6];

test("labels are transposed only if they have the logits' shape", () => {
  for (const labels of [WIDE, TALL])
    assert.deepEqual(laidOut({ logits: WIDE, labels }, "transposed"), {
      logits: TALL,
      labels: TALL,
    });
});

test("a flat list and rows turn into each other", () => {
  assert.deepEqual(laidOut({ logits: FLAT, labels: [0, 2] }, "rows").logits, WIDE);
  assert.deepEqual(laidOut({ logits: WIDE, labels: WIDE }, "flat"), { logits: FLAT, labels: FLAT });
});

test("a layout that does not fit loses no number", () => {
  const batch = { logits: FLAT, labels: [0, 1, 1, 0] };
  for (const layout of ["", "rows", "transposed"]) assert.deepEqual(laidOut(batch, layout), batch);
});

test("a layout chosen by hand tells where the user's classes are", () => {
  const given = { logits: WIDE, labels: [0, 1, 1], class_axis: null };
  const axes = ["", "rows", "transposed"].map((layout) => classAxis(given, layout));
  assert.deepEqual(axes, [null, -1, 0]);
});
