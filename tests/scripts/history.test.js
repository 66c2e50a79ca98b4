import assert from "node:assert/strict";
import { test } from "node:test";
import { UndoHistory } from "../../static/shared/state/history.js";

/** A history in which a count went from 0 through these [value, action] pairs. */
function historyOf(...changes) {
  const history = new UndoHistory(Object.is);
  let present = 0;
  for (const [value, action] of changes) {
    history.record(present, value, action);
    present = value;
  }
  return history;
}

test("one action is one step, forwards and back", () => {
  const history = historyOf([1, "drag"], [2, "drag"], [3, "click"]);
  assert.deepEqual([history.undo(3), history.undo(2), history.undo(0)], [2, 0, undefined]);
  assert.deepEqual([history.redo(0), history.redo(2), history.redo(3)], [2, 3, undefined]);
});

test("a drag that passes its start is still one step, and none if it ends there", () => {
  assert.deepEqual(historyOf([1, "drag"], [0, "drag"]).past, []);
  assert.deepEqual(historyOf([1, "drag"], [0, "drag"], [-1, "drag"]).past, [0]);
});

test("a change after an undo is a new step, and ends redo", () => {
  const history = historyOf([1, "click"], [2, "drag"]);
  history.record(history.undo(2), 5, "drag");
  assert.deepEqual([history.past, history.future], [[0, 1], []]);
});
