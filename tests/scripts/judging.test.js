import assert from "node:assert/strict";
import { test } from "node:test";
import { hasReached, isRightGuess, parseGuess } from "../../static/pages/lessons/judging.js";

test("a guess may have its unit, and other words are refused", () => {
  for (const typed of ["2", "2 bits", "2Bit", "약 2비트", "about 2", "~2", "4/2 bits", "2,0 nats"])
    assert.equal(parseGuess(typed), 2, typed);
  for (const typed of ["", "bits", "minus 2", "2 thousand", "1O", "2 or 3"])
    assert.equal(parseGuess(typed), NaN, typed);
});

test("cells are compared as numbers", () => {
  const table = (q) => ({ outcomes: [["A", "0.6", q]] });
  const meets = (state) => hasReached(table("0.9"), table("0.6"), state);
  for (const q of ["0.9", ".9", "90%", "9/10", "0.900", "0.899"]) assert.ok(meets(table(q)), q);
  for (const q of ["0.6", "0.89", "9", "", "A"]) assert.ok(!meets(table(q)), q);
  assert.ok(!meets({ outcomes: [...table("0.9").outcomes, ["B", "0", "0"]] }));
});

test("a lone number counts at its goal or past it, in either direction", () => {
  const meets = (goal, logit) => hasReached({ logit: goal }, { logit: 1 }, { logit });
  const tried = [-9, -3, 0, 1, 3, 9];
  assert.deepEqual(
    tried.filter((logit) => meets(3, logit)),
    [3, 9],
  );
  assert.deepEqual(
    tried.filter((logit) => meets(-3, logit)),
    [-9, -3],
  );
  assert.deepEqual(
    tried.filter((logit) => meets(1, logit)),
    [1],
  );
});

test("each number of an answer must be within the tolerance", () => {
  const marking = { right: null, answers: [0.5, Infinity], tolerance: 0.01 };
  assert.ok(isRightGuess(marking, "0.51; inf"));
  for (const guess of ["0.52; inf", "0.5; 9", "0.5", 0, null])
    assert.ok(!isRightGuess(marking, guess));
});
