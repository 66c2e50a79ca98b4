import assert from "node:assert/strict";
import { test } from "node:test";
import { chainSlots } from "../../static/figures/parts/chain-slots.js";
import {
  logitsOf,
  withLogit,
  withOutcome,
  withoutOutcome,
} from "../../static/figures/parts/logits.js";
import {
  exampleStory,
  sharesStory,
  softmaxStory,
} from "../../static/figures/parts/loss-stories.js";
import { relativeStory } from "../../static/figures/parts/sigmoid-stories.js";
import { curveSlots } from "../../static/pages/sigmoid/working.js";

/** A printed number, as a reader takes it. */
const read = (text) => Number(text.normalize("NFKC").replace("×10", "e").replaceAll("−", "-"));
const assertSixDigits = (found, printed) =>
  assert.equal(Number(found.toPrecision(6)), read(printed));
const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const LOGITS = Array.from({ length: 201 }, (_, at) => (at - 100) * 0.437);

test("the chain rule multiplies out as printed", () => {
  for (const x of LOGITS) {
    const [error, slope] = [sigmoid(x) - 0.3, sigmoid(x) * sigmoid(-x)];
    const parts = { derivatives: [slope], h: { by_output: [error / slope], gradients: [error] } };
    const slots = chainSlots(parts, ["h"], -1 / 3, 6);
    const [a, b, c] = ["byOutput", "slope", "factor"].map((name) => read(slots[`h.${name}`]));
    assertSixDigits(a * b * c, slots["h.gradient"]);
  }
});

test("the sigmoid's derivations work out as printed", () => {
  for (const logit of LOGITS) {
    const [p, q, odds] = [sigmoid(logit), sigmoid(-logit), Math.exp(logit)];
    const slots = curveSlots({ logit, p, q, slope: p * q, odds, inverse: 1 / odds });
    assertSixDigits(Math.exp(read(slots.x)), slots.odds);
    assertSixDigits(1 / (1 + read(slots.inverse)), slots.p);
    assertSixDigits(read(slots.yes) * read(slots.no), slots.slope);
  }
});

test("a neuron that is nearly right is not called wrong", () => {
  const story = (situation) => exampleStory({ situations: [situation], push_ratios: [28.3] }, 1);
  assert.doesNotMatch(story("nearly_right"), /wrong/);
  assert.match(story("confidently_wrong"), /confidently wrong.* 28\.3 times/);
});

test("ties and a gradient of nothing are named", () => {
  const story = sharesStory({
    worst_rows: [0, 1],
    cross_entropy: { gradient_shares: [0.5, 0.5] },
    mse: { gradient_shares: [null, null] },
  });
  assert.match(story, /^Row 1 ties.*50\.0%.*0 in every row/);
});

test("finite odds are never called infinite", () => {
  assert.match(relativeStory([900, 1], 1, { ratios: [Infinity, 1] }), /exp\(899\) to 1/);
});

test("editing one outcome moves no other logit", () => {
  for (const pinned of [false, true]) {
    const state = { logits: [2, 1, -0.5], shift: 3, pinned };
    const before = logitsOf(state);
    const after = (change) => logitsOf({ ...state, ...change });
    assert.deepEqual(after(withOutcome(state)), [...before, 0]);
    assert.deepEqual(after(withLogit(state, 1, 7)), before.with(1, 7));
    for (const index of before.keys())
      assert.deepEqual(after(withoutOutcome(state, index)), before.toSpliced(index, 1));
  }
});

test("a probability that is too small for 64 bits is not called 0", () => {
  const reply = {
    situations: ["stalled"],
    probabilities: [[1, 0]],
    targets: [[0, 1]],
    floors: [0],
    cross_entropy: { gradients: [[1, -1]] },
    mse: { gradients: [[0, 0]] },
  };
  assert.match(softmaxStory(reply, [800, 0], 1), /of only ≈0\..*is only ≈0,/);
});
