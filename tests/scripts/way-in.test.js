import assert from "node:assert/strict";
import { test } from "node:test";
import { leaderOf } from "../../static/figures/parts/race/leader.js";
import { termFinder } from "../../static/shared/glossary/finding.js";

const names = ["entropy", "cross-entropy", "bit", "train / test", "기울기"];
const term = (id, unless = []) => ({ id, name: id, also: [], unless, meaning: "", lesson: "" });
const find = termFinder([...names.map((id) => term(id)), term("입력", ["입력하", "셀 입력"])]);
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

test("a word is left alone where it means something else", () => {
  assert.deepEqual(found("숫자를 입력하세요. 셀 입력"), []);
  assert.deepEqual(
    find("입력하세요, 입력이").map(({ start }) => start),
    [7],
  );
});

test("a racer whose weights ran away does not win", () => {
  const run = (loss, share, hasDiverged) => ({
    loss,
    hasDiverged,
    frames: [{ step: 9, train_accuracy: share }],
  });
  assert.deepEqual(leaderOf([run("a", 0.6, false), run("b", 1, true)], 0.4).losses, ["a"]);
  assert.equal(leaderOf([run("a", 0, true), run("b", 1, true)], 0.4).by, "unlearnt");
});

const race = (...runs) =>
  leaderOf(
    runs.map((shares, at) => ({
      loss: "abc"[at],
      frames: shares.map((share, step) => ({ step, train_accuracy: share })),
    })),
    0.5,
  );

test("the leader is clearly more accurate, or else was there much sooner", () => {
  assert.deepEqual(race([0, 0.2], [0, 0.9], [0, 0.5]), { losses: ["b"], by: "accuracy" });
  assert.deepEqual(race([0, 1, 1, 1], [0, 0, 0, 0.98]), { losses: ["a"], by: "speed" });
  assert.deepEqual(race([0, 1], [0, 0], [0, 1]), { losses: ["a", "c"], by: "accuracy" });
  assert.deepEqual(race([0, 1, 1, 1], [0, 0, 0, 1], [0, 0, 1, 1]), {
    losses: ["a", "c"],
    by: "speed",
  });
  assert.equal(race([0, 1, 1], [0, 0, 1]).by, "level");
  assert.equal(race([0, 1, 0, 1], [0, 0, 0, 1]).by, "level");
  assert.equal(race([0, 0.54, 0.54, 0.54], [0, 0, 0, 0.56]).by, "unlearnt");
});
