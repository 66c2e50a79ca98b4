import assert from "node:assert/strict";
import { test } from "node:test";
import { exactShare, multiplication } from "../../static/figures/parts/race/rounding.js";
import { situationOf } from "../../static/figures/parts/race/situation.js";
import { evaluate } from "../../static/figures/parts/race/step/arithmetic.js";

const read = (text) => Number(text.replace("−", "-").replace(/[()%=]/g, ""));

test("only all is 100% and only none is 0%", () => {
  for (const rows of [3, 160, 200, 250, 2000, 14318]) {
    for (let right = 0; right <= rows; right += 1) {
      const shown = read(exactShare(right / rows));
      assert.deepEqual([shown === 0, shown === 100], [right === 0, right === rows]);
      assert.ok(Math.abs(shown - (100 * right) / rows) < 0.501);
    }
  }
});

test("printed products multiply out", () => {
  assert.deepEqual(multiplication(0.125, 4), ["0.125 × 4.00 =", "0.50"]);
  for (let i = 1; i < 3000; i += 1) {
    const [working, product] = multiplication(9 * Math.sin(i), (i % 200) * Math.cos(3 * i));
    if (working.includes("×10")) continue;
    const [a, b] = working.split(" × ").map(read);
    assert.ok(Math.abs(a * b - read(product)) <= 0.005 + 1e-9, working);
  }
});

/** A run from each step's accuracy, in one condition throughout. */
const run = (loss, condition, ...accuracies) => ({
  loss,
  frames: accuracies.map((train_accuracy, step) => ({ step, train_accuracy, condition })),
});
const kindOf = (runs, more) =>
  situationOf({
    runs,
    guess: 0.5,
    rateSince: 0,
    hasEveryStep: true,
    compared: ["cross_entropy", "mse"],
    isAdaptive: false,
    bestFit: null,
    ...more,
  }).kind;

test("a new rate is not blamed for the old one's overshoot", () => {
  const runs = [run("cross_entropy", "overshooting", 0.5, 0.6, 0.5)];
  assert.equal(kindOf(runs), "overshooting");
  assert.equal(kindOf(runs, { rateSince: 2 }), "standings");
});

test("a printed working is read as arithmetic, or not at all", () => {
  assert.equal(evaluate("2 × # × (# − #)", [3, 5, 1]), 24);
  assert.equal(evaluate("(# ÷ #) ÷ (√(# ÷ #) + 1e−8)", [1, 2, 8, 2]), 0.5 / (2 + 1e-8));
  assert.equal(evaluate("−#² − # × ln(1 − #)", [-3, 2, 0.5]), -9 - 2 * Math.log(0.5));
  for (const text of ["r − # × Σ r", "# (1 − #)", "(# + #", "# +"])
    assert.equal(evaluate(text, [1, 2]), Number.NaN);
});
