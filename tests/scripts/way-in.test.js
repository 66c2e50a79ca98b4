import assert from "node:assert/strict";
import { test } from "node:test";
import { termFinder } from "../../static/shared/glossary/finding.js";
import { leaderOf } from "../../static/train/leader.js";

const names = ["entropy", "cross-entropy", "bit", "train / test", "기울기"];
const find = termFinder(names.map((id) => ({ id, name: id, also: [], meaning: "", lesson: "" })));
const found = (text) => find(text).map(({ start, end }) => text.slice(start, end));

test("a term is found once, whole, and by its longest name", () => {
  assert.deepEqual(found("Cross-entropy's bits, a bit, Train / test"), [
    "Cross-entropy",
    "bits",
    "Train / test",
  ]);
  assert.deepEqual(found("orbit, bitter, bit_count"), []);
  assert.deepEqual(found("그 기울기가 작다"), ["기울기"]);
});

const race = (...runs) =>
  leaderOf(
    runs.map((shares, at) => ({
      loss: "abc"[at],
      frames: shares.map((share, step) => ({ step, train_accuracy: share })),
    })),
  );

test("the leader is clearly more accurate, or else was there much sooner", () => {
  assert.deepEqual(race([0, 0.2], [0, 0.9], [0, 0.5]), { losses: ["b"], by: "accuracy" });
  assert.deepEqual(race([0, 1, 1, 1], [0, 0, 0, 0.98]), { losses: ["a"], by: "speed" });
  assert.deepEqual(race([0, 1], [0, 0], [0, 1]), { losses: ["a", "c"], by: "accuracy" });
  assert.deepEqual(race([0, 1, 1, 1], [0, 0, 0, 1], [0, 0, 1, 1]), {
    losses: ["a", "c"],
    by: "speed",
  });
  assert.equal(race([0, 1, 1], [0, 0, 1]), null);
  assert.equal(race([0.5, 0.52], [0.5, 0.5]), null);
});
