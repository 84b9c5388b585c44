import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { FIRST_SCENE } from "./fake-page.mjs";

const store = await import("../../assets/modules/core/store.mjs");
const { state, setState, setWithUndo, undo, redo, valueAt } = store;

const setK = (k) => setWithUndo({ "model.k": k });

beforeEach(() => store.resetScene(structuredClone(FIRST_SCENE)));

test("a change copies only the parts on its path", () => {
  const before = state.scene;
  setState({ "model.k": 3, "queries.0": { x: 1, y: 2 } });
  assert.deepEqual(before, FIRST_SCENE);
  assert.deepEqual(state.scene.model, { k: 3, weighted: false });
  assert.deepEqual(state.scene.queries, [{ x: 1, y: 2 }]);
  assert.equal(state.scene.data, before.data);
});

test("paths lead to the scene, the page's state and the view", () => {
  setState({ "ui.drawer": "data" });
  const paths = ["model.k", "ui.drawer", "view.training", "lesson.step"];
  assert.deepEqual(paths.map(valueAt), [5, "data", 0, undefined]);
  assert.deepEqual(state.scene, FIRST_SCENE);
});

test("there is nothing to undo after setState, or after setting the same value", () => {
  setState({ "model.k": 3 });
  setK(3);
  undo();
  assert.deepEqual([state.scene.model.k, state.ui.canUndo], [3, false]);
});

test("undo and redo walk the edits, and a new edit drops those that were undone", () => {
  setK(6);
  setK(7);
  const steps = [undo, undo, undo, redo, () => setK(9), redo, undo];
  const seen = steps.map((step) => {
    step();
    return state.scene.model.k;
  });
  assert.deepEqual(seen, [6, 5, 5, 6, 9, 9, 6]);
});

test("each gesture is one step to undo", () => {
  for (const drag of [
    [6, 7],
    [8, 9],
  ]) {
    store.beginGesture();
    drag.forEach(setK);
    store.endGesture();
  }
  undo();
  assert.equal(state.scene.model.k, 7);
  undo();
  assert.equal(state.scene.model.k, 5);
});

test("the last 200 edits can be undone", () => {
  for (let k = 1; k <= 250; k++) setK(k);
  while (state.ui.canUndo) undo();
  assert.equal(state.scene.model.k, 50);
});

test("undo does not show an answer that a class is guessing", () => {
  setK(6);
  setState({ concealed: true, "teaching.guess_first": true });
  undo();
  assert.deepEqual([state.scene.model.k, state.scene.concealed], [5, true]);
});

test("replacing edited points gives a notice, and undo brings them back", () => {
  const points = { x: [1], y: [2], label: [0] };
  setWithUndo({ points });
  setWithUndo({ "data.name": "moons", points: null });
  assert.match(state.ui.notice, /Undo brings them back/);
  undo();
  assert.deepEqual([store.trainingPoints(), state.ui.notice], [points, null]);
});

test("a listener hears once of changes that are made together", async () => {
  await nextTurn();
  const heard = [];
  store.subscribe(() => heard.push(state.scene.model.k));
  setK(6);
  setK(7);
  await nextTurn();
  assert.deepEqual(heard, [5, 7]);
});
