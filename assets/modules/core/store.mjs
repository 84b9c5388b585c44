// The scene, its undo history, and everything else that the page shows.

/**
 * @typedef {{x: number, y: number}} Point  In data units.
 * @typedef {{x: number[], y: number[], label: number[]}} Points  A label is a class or a target.
 * @typedef {{x: number[], y: number[]}} Box
 * @typedef {Box & {width: number, height: number}} Frame  What is in view, and its size in pixels.
 * @typedef {Record<string, any>} Scene  Defined in state/scene.py. Replaced, never changed.
 * @typedef {Record<string, any>} Changes  New values by path, such as {"model.k": 3}.
 */

const UNDO_DEPTH = 200;
export const NO_POINTS = { x: [], y: [], label: [] };
const EDITS_REPLACED = "Your edited points were replaced. Undo brings them back.";

/** What the server put in the page: its name, first scene and limits. */
export const start = JSON.parse(document.getElementById("start").textContent);

export const state = {
  /** @type {Scene} */
  scene: start.scene,
  /** What is neither saved nor undone. Paths that start with "ui." lead here. */
  ui: { page: start.page, ready: false, tool: "classify", brush: 0, target: 1, drawer: null },
  /** The server's last answer; `view.scene` is the scene it answers. Paths start with "view.". */
  view: /** @type {Record<string, any>} */ ({}),
  /** @type {Frame | null} */
  frame: null,
  /** Marks that panels lay over the stage, by panel. @type {Record<string, object[]>} */
  marks: {},
};

/** @type {Scene[]} */
const past = [];
/** @type {Scene[]} */
const future = [];
/** @type {(() => void)[]} */
const listeners = [];
let gestureHasEdited = false;
let notifying = false;

/** @param {() => void} listener Called now and after every change. */
export function subscribe(listener) {
  listeners.push(listener);
  listener();
}

export function notify() {
  if (notifying) return;
  notifying = true;
  queueMicrotask(() => {
    notifying = false;
    for (const listener of listeners) listener();
  });
}

/** @param {string} path */
export function read(path) {
  const keys = path.split(".");
  const root = keys[0] === "ui" || keys[0] === "view" ? state : state.scene;
  return keys.reduce((value, key) => value?.[key], root);
}

/**
 * @param {any} holder
 * @param {string[]} keys
 * @param {any} value
 * @returns {any} A copy with the value in place, or `holder` itself if it was there already.
 */
function withValue(holder, [key, ...rest], value) {
  const inner = rest.length ? withValue(holder?.[key], rest, value) : value;
  if (holder?.[key] === inner) return holder;
  return Object.assign(Array.isArray(holder) ? [...holder] : { ...holder }, { [key]: inner });
}

/**
 * Make changes that undo passes over: the viewport, the selection, anything in `ui`.
 * @param {Changes} changes
 */
export function adjust(changes) {
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    if (keys[0] === "ui") state.ui = withValue(state.ui, keys.slice(1), value);
    else state.scene = withValue(state.scene, keys, value);
  }
  notify();
}

/**
 * Make changes that can be undone. All those of one gesture are one step.
 * @param {Changes} changes
 */
export function edit(changes) {
  const before = state.scene;
  adjust(changes);
  if (state.scene === before) return;
  remember(before);
  if (before.points?.x.length && !state.scene.points && !before.lesson) tell(EDITS_REPLACED);
}

/** @param {Scene} scene Takes the place of the whole scene, as one step to undo. */
export function replace(scene) {
  const before = state.scene;
  state.scene = scene;
  remember(before);
  notify();
}

/** @param {Scene} scene Starts afresh, with nothing to undo. */
export function begin(scene) {
  state.scene = scene;
  past.length = future.length = 0;
  adjust({ "ui.ready": true, "ui.canUndo": false, "ui.canRedo": false });
}

/** @param {Scene} before */
function remember(before) {
  if (gestureHasEdited) return;
  past.push(before);
  gestureHasEdited = Boolean(state.ui.gesture);
  if (past.length > UNDO_DEPTH) past.shift();
  future.length = 0;
  historyChanged();
}

function historyChanged() {
  adjust({
    "ui.touched": true,
    "ui.notice": null,
    "ui.canUndo": past.length > 0,
    "ui.canRedo": future.length > 0,
  });
}

/**
 * @param {Scene[]} from
 * @param {Scene[]} to
 */
function travel(from, to) {
  if (!from.length) return;
  const { concealed, teaching } = state.scene;
  to.push(state.scene);
  state.scene = from.pop();
  // Only Reveal shows an answer that a room is guessing.
  if (concealed && teaching.guess_first) adjust({ concealed, "teaching.guess_first": true });
  historyChanged();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function beginGesture() {
  gestureHasEdited = false;
  adjust({ "ui.gesture": true });
}

export function endGesture() {
  gestureHasEdited = false;
  adjust({ "ui.gesture": false, "ui.moving": false });
}

/** @param {string} sentence Shown until the next edit. */
export function tell(sentence) {
  adjust({ "ui.notice": sentence });
}

/** @param {string} control A group that a lesson or a teacher can withhold, from keys too. */
export const allowed = (control) => state.scene.controls?.includes(control) ?? true;

/** Whether the points on the stage are those of the scene's data, and not of the data before. */
export const dataIsShown = () => state.view.scene?.data === state.scene.data;

/** @returns {Points | undefined} The scene's own points, or else those of its data source. */
export function trainingPoints() {
  const { points, data } = state.scene;
  return points ?? (data.kind === "drawn" ? NO_POINTS : state.view.data?.points);
}

/**
 * @returns {(...values: any[]) => boolean} Says whether its arguments differ from the last call's.
 */
export function changeDetector() {
  let last;
  return (...values) => {
    const changed = !last || values.some((value, i) => value !== last[i]);
    last = values;
    return changed;
  };
}
