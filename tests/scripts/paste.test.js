import assert from "node:assert/strict";
import { test } from "node:test";
import { count, joinMessage, splitMessage } from "../../static/figures/parts/outcome-text.js";
import { merge } from "../../static/figures/parts/paste-merge.js";

/** A column as the engine reads it, from "3 1" or "sun 7, fog 1". */
function column(text) {
  const names = text.match(/[a-z]+/g);
  return { names, values: text.match(/\d+/g) };
}

const pasted = (table, ...texts) =>
  merge(
    table.split(" ").map((row) => row.split(",")),
    texts.map((text) => text && column(text)),
  ).join(" ");

test("names and code words outlive a change of the numbers", () => {
  const table = "rain,3,0 sun,2,10 snow,1,11";
  assert.equal(pasted(table, "3 5 1"), "rain,3,0 sun,5,10 snow,1,11");
  assert.equal(pasted(table, "3 1"), "rain,3,0 snow,1,11");
  assert.equal(pasted(table, "3 2 1 4"), `${table} D,4,`);
  assert.equal(pasted(table, "sun 7, fog 1"), "sun,7,10 fog,1,");
  assert.equal(pasted(table, "8 9"), "A,8, B,9,");
});

test("one side is matched by name, and the other stays", () => {
  const table = "rain,3,1 sun,2,1";
  assert.equal(pasted(table, null, "sun 8, rain 9"), "rain,3,9 sun,2,8");
  assert.equal(pasted(table, "3 2", "sun 8, rain 9"), "rain,3,9 sun,2,8");
  assert.equal(pasted(table, "a 1, b 2", "c 3, a 4"), "a,1,4 b,2,0 c,0,3");
  assert.equal(pasted("A,1,5 B,2,6", "x 3, y 4", null), "x,3,5 y,4,6");
  assert.throws(() => pasted(table, null, "sunn 8, rain 9"), /sunn/);
  assert.throws(() => pasted(table, "1 2 3", null), /P has 3 values but Q has 2/);
});

test("counted characters decode to the text", () => {
  const pieces = [..." \n\t,aAb␣↵\\가e\u0301\u200d👩🇰🇷"];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 2147483647;
    return pieces[seed % pieces.length];
  };
  for (let round = 0; round < 300; round += 1) {
    const text = Array.from({ length: 1 + (round % 30) }, pick).join("");
    const { names } = count(text, "characters");
    const { rows } = splitMessage(text, names, "characters");
    assert.equal(joinMessage(rows, names, "characters"), text.normalize("NFC"));
  }
});

test("counted words are sent without case or punctuation, and say so", () => {
  const text = "The cat's hat. The end!";
  const { names } = count(text, "words");
  const { rows, note } = splitMessage(text, names, "words");
  assert.equal(joinMessage(rows, names, "words"), "the cat's hat the end");
  assert.match(note, /punctuation/);
  assert.match(splitMessage("A, B", ["A", "B"], "").note, /commas/);
  assert.equal(splitMessage("AB", ["A", "B"], "").note, "");
  assert.throws(() => splitMessage("the dog", names, "words"), /dog/);
  assert.deepEqual(splitMessage("AB, light snow", ["A", "B", "light snow"], "").rows, [0, 1, 2]);
});
