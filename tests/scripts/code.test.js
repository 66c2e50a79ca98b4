import assert from "node:assert/strict";
import { test } from "node:test";
import { ruleSituationOf } from "../../static/figures/parts/race/situation.js";
import { folded, splitComment } from "../../static/pages/train/listing.js";

test("data is folded, and a loop never is", () => {
  const loop = `for step in steps:\n${"    w -= g[0]\n".repeat(9)}`;
  const code = `t = np.array([\n${"    [1, 2],\n".repeat(7)}])\n${loop}`;
  const expected = `t = np.array([\n    [1, 2],\n    [1, 2],\n    # 5\n])\n${loop}`;
  assert.equal(folded(code, String), expected);
});

test("a # in a name starts no comment", () => {
  assert.deepEqual(splitComment("a = ['#1', \"it's\"]  # b"), ["a = ['#1', \"it's\"]  ", "# b"]);
  assert.deepEqual(splitComment("a = '#'"), ["a = '#'", ""]);
});

test("the perceptron has stopped only if its weights have", () => {
  const run = (train_accuracy, ...biases) =>
    biases.map((bias, step) => ({ step, bias, weights: [1], train_accuracy }));
  const overlap = { separates: false, accuracy: 0.9 };
  assert.deepEqual(ruleSituationOf(run(1, 0, 1, 1, 1), null), { kind: "stopped", since: 1 });
  assert.equal(ruleSituationOf(run(1, 0, 1, 1.1), null), null);
  assert.deepEqual(ruleSituationOf(run(0.8, 0, 1), overlap), { kind: "restless" });
  assert.equal(ruleSituationOf(run(0.8, 0, 1), { separates: true, accuracy: 1 }), null);
  assert.equal(ruleSituationOf(run(0.5, 1, 1), overlap), null);
});
