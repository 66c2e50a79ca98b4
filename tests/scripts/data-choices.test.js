import assert from "node:assert/strict";
import { test } from "node:test";
import { carriedOver, readValues, writeValues } from "../../static/pages/data/choices.js";
import { withoutLabel } from "../../static/shared/state/dataset.js";

const columns = (...names) => names.map((name) => ({ name, values: ["on", "off"] }));
const UNDECLARED = { kinds: [], missing: [] };
const CHOSEN = { label: "c", positive: "off", features: ["a", "b"], ...UNDECLARED };

test("choices go along to a table that has their columns, in any order", () => {
  assert.deepEqual(carriedOver(CHOSEN, columns("c", "d", "b", "a")), CHOSEN);
});

test("a table that shares only some features gets the suggested ones", () => {
  const suggested = { label: "", positive: "", features: null, ...UNDECLARED };
  assert.deepEqual(carriedOver(CHOSEN, columns("a", "x", "y")), suggested);
});

test("columns that a new reading renames are followed by place, there and back", () => {
  const [before, after] = [columns("a", "b", "c"), columns("1", "2", "3")];
  const renamed = carriedOver(CHOSEN, after, before);
  assert.deepEqual(renamed, { ...CHOSEN, label: "3", features: ["1", "2"] });
  assert.deepEqual(carriedOver(renamed, before, after), CHOSEN);
});

test("a class that the label no longer has is dropped", () => {
  assert.equal(carriedOver({ ...CHOSEN, positive: "maybe" }, columns("c")).positive, "");
});

test("what is declared follows its cells, and stays behind when the file changes", () => {
  const declared = { ...CHOSEN, missing: [["a", ["9"]]] };
  const before = columns("a", "b", "c");
  assert.deepEqual(carriedOver(declared, columns("1", "2", "3"), before).missing, [["1", ["9"]]]);
  assert.deepEqual(carriedOver(declared, before).missing, []);
});

test("missing values read back as they are written", () => {
  assert.deepEqual(readValues(" 999,-1, ,999"), ["999", "-1"]);
  for (const values of [[], ["9", "n/a"], ["No, never"], ["1,5", "9"]])
    assert.deepEqual(readValues(writeValues(values)), values);
});

test("the label is left out of the features", () => {
  assert.deepEqual(withoutLabel({ ...CHOSEN, label: "a" }).features, ["b"]);
  assert.equal(withoutLabel({ label: "a", features: null }).features, null);
});
