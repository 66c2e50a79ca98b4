import assert from "node:assert/strict";
import { test } from "node:test";
import {
  codeStory,
  informationStory,
  ladderStory,
} from "../../static/figures/parts/code-stories.js";
import { costStory } from "../../static/figures/parts/cost-stories.js";

test("two outcomes are called equal, certain or powers of 1/2 only when they are", () => {
  for (const p of [0.5, 0.5000001, 0.50001, 0.6, 0.75, 1 - 1e-15, 1]) {
    const probabilities = [p, 1 - p];
    const entropy = p < 1 ? -p * Math.log2(p) - (1 - p) * Math.log2(1 - p) : 0;
    const story = informationStory({ probabilities, perplexity: 2 ** entropy });
    assert.equal(story.includes("All outcomes are equally"), p === 0.5);
    assert.equal(story.includes("is certain"), p === 1);
    const codes = ["0", p < 1 ? "1" : null];
    const ladder = ladderStory(probabilities, { codes, expected_length: 1, entropy });
    assert.equal(ladder.includes("power of 1/2"), p === 0.5);
    assert.equal(ladder.includes("is certain"), p === 1);
  }
});

test("a word is said to be too long only if it is", () => {
  assert.match(codeStory({ kraft_sum: 0.5 }, ["0", null], String), /cannot be shorter/);
  assert.match(codeStory({ kraft_sum: 0.25 }, ["00"], String), /could be shorter/);
});

test("a label's cost is never written as −log 1", () => {
  const shown = { p: [1, 0], q: [1 - 1e-9, 1e-9], kl: 1e-9, outcomes: [["A"], ["B"]] };
  assert.match(costStory(shown), /−log \(1 − 1\.00000×10⁻⁹\)/);
});
