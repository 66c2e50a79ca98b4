import assert from "node:assert/strict";
import { test } from "node:test";
import { carriedOver, withoutLabel } from "../../static/data/choices.js";

const columns = (...names) => names.map((name) => ({ name, values: ["on", "off"] }));
const CHOSEN = { label: "c", positive: "off", features: ["a", "b"] };

test("choices go along to a table that has their columns, in any order", () => {
  assert.deepEqual(carriedOver(CHOSEN, columns("c", "d", "b", "a")), CHOSEN);
});

test("a table that shares only some features gets the suggested ones", () => {
  const suggested = { label: "", positive: "", features: null };
  assert.deepEqual(carriedOver(CHOSEN, columns("a", "x", "y")), suggested);
});

test("columns that a new reading renames are followed by place, there and back", () => {
  const [before, after] = [columns("a", "b", "c"), columns("1", "2", "3")];
  const renamed = carriedOver(CHOSEN, after, before);
  assert.deepEqual(renamed, { label: "3", positive: "off", features: ["1", "2"] });
  assert.deepEqual(carriedOver(renamed, before, after), CHOSEN);
});

test("a class that the label no longer has is dropped", () => {
  assert.equal(carriedOver({ ...CHOSEN, positive: "maybe" }, columns("c")).positive, "");
});

test("the label is left out of the features", () => {
  assert.deepEqual(withoutLabel({ ...CHOSEN, label: "a" }).features, ["b"]);
  assert.equal(withoutLabel({ label: "a", features: null }).features, null);
});
