import assert from "node:assert/strict";
import { test } from "node:test";
import { merge } from "../../static/pages/distribution/merge.js";
import { readNumbers } from "../../static/pages/distribution/paste.js";
import { count, joinMessage, splitMessage } from "../../static/pages/distribution/text.js";

const written = ({ names, values }) =>
  values.map((value, row) => (names ? `${names[row]}=${value}` : value)).join(" ");
const read = (text, most = 1) => readNumbers(text, most).map(written).join(" | ");

test("lists and named values are read", () => {
  for (const [text, meant] of [
    ["1/2 25% 0.25", "1/2 25% 0.25"],
    ["2,1,1", "2 1 1"],
    ["0.5,0.5", "0.5 0.5"],
    ["7", "7"],
    ["1\t2\t3", "1 2 3"],
    ["1\n2\n3", "1 2 3"],
    ["0,5\n0,25\n0,25\n", "0.5 0.25 0.25"],
    ["50 %; 25 %; 25 %", "50% 25% 25%"],
    ["2e307 1e307 0", "2e307 1e307 0"],
    ["[0,5,25]", "0 5 25"],
    ["np.array([0.5, 0.25, 0.25])", "0.5 0.25 0.25"],
    ["p = tensor([[0.5000, 0.5000]], dtype=torch.float64)", "0.5000 0.5000"],
    ["[0.1 0.2\n 0.3 0.4]", "0.1 0.2 0.3 0.4"],
    ["rain 3, sun 1", "rain=3 sun=1"],
    ["맑음 50% 흐림 30% 비 20%", "맑음=50% 흐림=30% 비=20%"],
    ["맑음: 2\n비: 1\nlight snow: 1", "맑음=2 비=1 light snow=1"],
    ["class 1: 5, class 2: 7", "class 1=5 class 2=7"],
    ["a=1,b=2", "a=1 b=2"],
    ["Counter({'a, b': 3, 'c':1})", "a, b=3 c=1"],
    ["a\t2\r\nb\t1", "a=2 b=1"],
    ["a,2\nb,1", "a=2 b=1"],
    ["a;0,5\nb;0,5", "a=0.5 b=0.5"],
    ["1 10\n2 12\n3 9", "1=10 2=12 3=9"],
    ["face,count\n1,10\n2,12", "1=10 2=12"],
    ["눈\t횟수\n2\t10\n4\t12", "2=10 4=12"],
    ["count\n3\n1", "3 1"],
    ["sky\nrain    3\nsun     1\nName: count, dtype: int64", "rain=3 sun=1"],
    ["rain    0.75\r\nsun     0.25\r\ndtype: float64\r\n", "rain=0.75 sun=0.25"],
  ])
    assert.equal(read(text), meant, text);
});

test("the index of a pandas Series is names, even where there is room for two columns", () => {
  assert.equal(read("label\n1    700\n0    300\nName: count, dtype: int64", 2), "1=700 0=300");
});

test("a table holds P and Q", () => {
  for (const text of ["a 1 3\nb 2 4", "name,P,Q\na,1,3\nb,2,4", "name\tQ\tP\na\t3\t1\nb\t4\t2"])
    assert.equal(read(text, 2), "a=1 b=2 | a=3 b=4", text);
  assert.equal(read("0.6 0.9\n0.4 0.1", 2), "0.6 0.4 | 0.9 0.1");
});

test("what could mean two things is refused", () => {
  for (const text of [
    "0.5 0.25 O.15",
    "O.5 0.25 O.15 0.1",
    "0.5 x 0.5",
    "1O 5 2O 5",
    "rain 3 sun",
    "rain three\nsun 1\nsnow 2",
    "rain 3, rain 1",
    "a 1 3\nb 2 4",
    "a\t\t3\nb\t\t4",
    "0.6 0.9\n0.4 0.1",
    "1 10\n2\n3 9",
    "0,10\n1,12\n2,9",
    "1,000 2,000",
    "1 000 2 000",
    "0,5",
    "3:1",
    "1:2:1",
    "1/0 1",
    "[[1, 2], [3, 4]]",
    "[('a', 1), ('b', 2)]",
    "np.log([1, 2])",
    "[0.1, ..., 0.2]",
    "[]",
    "the cat sat",
  ])
    assert.throws(() => readNumbers(text, 1), RangeError, text);
});

const pasted = (table, ...texts) =>
  merge(
    table.split(" ").map((row) => row.split(",")),
    texts.map((text) => text && readNumbers(text, 1)[0]),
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
  const { rows, isWordsOnly } = splitMessage(text, names, "words");
  assert.equal(joinMessage(rows, names, "words"), "the cat's hat the end");
  assert.ok(isWordsOnly);
  assert.throws(() => splitMessage("the dog", names, "words"), /dog/);
  assert.deepEqual(splitMessage("AB, light snow", ["A", "B", "light snow"], "").rows, [0, 1, 2]);
});

test("unknown headings are refused with a way out", () => {
  assert.throws(() => read("Weather\tDays\nsun\t200\nrain\t100"), /Weather Days.*leave it out/);
});
