import assert from "node:assert/strict";
import { test } from "node:test";
import {
  fixed,
  lastPlace,
  parseNumber,
  parseOdds,
  parseTyped,
  percent,
  plain,
  stepped,
  typable,
  working,
} from "../../static/shared/ui/numbers.js";

test("a typed comma is a decimal point, unless it groups thousands", () => {
  const read = { "0,8": 0.8, "−1,5e-3": -0.0015, "0,125": 0.125, "12,5%": 0.125, "1,000": 1000 };
  for (const [text, value] of Object.entries(read)) assert.equal(parseTyped(text, "en"), value);
  assert.equal(parseTyped("1,250", "de"), 1.25);
  for (const text of ["1,2,3", "1, 2", ",", "0,8.1", ""]) assert.equal(parseTyped(text, "en"), NaN);
});

test("a plain number is short at any size, and reads back", () => {
  assert.equal(plain(Math.exp(40)), "2.35385e17");
  assert.equal(plain(4294967295), "4294967295");
  for (let power = -300; power <= 300; power += 1) {
    const value = -Math.PI * 10 ** power;
    assert.ok(plain(value).length <= 14, plain(value));
    assert.ok(Math.abs(parseNumber(plain(value)) / value - 1) < 1e-5);
  }
});

test("a percentage is 0% or 100% only when it is so", () => {
  const shares = [0, 1e-9, 0.004, 0.5, 0.996, 1 - 1e-9, 1];
  const texts = ["0%", "<0.01%", "0.4%", "50%", "99.6%", ">99.99%", "100%"];
  assert.deepEqual(
    shares.map((share) => percent(share, 0)),
    texts,
  );
});

test("working multiplies out as it is printed", () => {
  const times = (a, b) => a * b;
  assert.deepEqual(working([0.125, 4], times, 0.5, fixed), ["0.125", "4", "0.50"]);
  for (let i = 1; i < 500; i += 1) {
    const operands = [Math.sin(i), 30 * Math.cos(i * i)];
    const [a, b, product] = working(operands, times, times(...operands), fixed).map(parseNumber);
    assert.ok(Math.abs(a * b - product) <= 0.005 + 1e-12, `${a} × ${b} = ${product}`);
  }
});

test("a step changes the last written digit", () => {
  const up = (value) => stepped(value, 1, lastPlace(value));
  assert.deepEqual([0.29, -0.1, 600, 2e-7].map(up), [0.3, 0, 601, 3e-7]);
});

test("a field tells a value from 1, and steps in its last digit", () => {
  for (const text of ["0.9999997", "0.999999999", "1.0000002", "0.25", "1"])
    assert.equal(typable(Number(text)), text);
  assert.equal(stepped(0.9999997, -1, lastPlace(0.9999997)), 0.9999996);
});

test("a fraction sign is read, and small digits never join the number before them", () => {
  assert.deepEqual([parseTyped("½"), parseNumber("¾"), parseTyped("０．５")], [0.5, 0.75, 0.5]);
  for (const text of ["1½", "10²", "2⁻³"]) assert.ok(Number.isNaN(parseTyped(text)), text);
});

test("odds are read as people write them", () => {
  for (const text of ["3:1", "3 : 1", "3 to 1", "3 대 1", "1,5:0,5", "3"])
    assert.equal(parseOdds(text), 3, text);
  assert.equal(parseOdds("1:0"), Infinity);
  assert.ok(Number.isNaN(parseOdds("3:1:2")));
});
