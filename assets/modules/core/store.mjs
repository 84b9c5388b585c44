// The scene, its undo history, and everything else that the page shows. See types.d.ts.

import { byId } from "./dom.mjs";

const UNDO_DEPTH = 200;
/** @type {Points} */
export const NO_POINTS = { x: [], y: [], label: [] };
const EDITS_REPLACED = "Your edited points were replaced. Undo brings them back.";

/** @type {PageData} */
export const pageData = JSON.parse(byId("start").textContent);

/** @type {State} */
export const state = {
  scene: pageData.scene,
  // biome-ignore format: one group of keys a line
  ui: {
    page: pageData.page, drawer: null, ready: false, touched: false, link: null,
    gesture: false, moving: false, slowScreen: false, sliding: false, canUndo: false, canRedo: false,
    notice: null, failure: null, problems: {}, site: Boolean(pageData.site),
    tool: "classify", brush: 0, target: 1, current: false, late: false, problem: null,
    headline: null, hover: null, preview: null, lit: null,
    cursor: null, cursorPlace: null, outOfView: null,
    opening: null, draft: null, previewed: false, canOpen: false,
    firstNewRow: 0, cell: null, paused: false, comparing: false,
    defined: {}, course: {}, begun: false, onward: null, comingStep: null, ends: null, earlierWork: false,
    turnedFrom: null, stageless: !["playground", "lesson"].includes(pageData.page),
    play: null, awaiting: false, card: null, asking: false, question: null, receipt: null,
    editing: false, hasDraft: false, form: null, review: null, formFault: null, stepFault: null,
    canUndoSteps: false, receipts: "", canSaveGradebook: false, room: null, tally: null,
    sharing: null, wholeSharing: null, sharesWhole: false,
    share: null, shareCurrent: false, linkWithTables: false, showingCode: false, saving: null,
    guessFirst: false, reveal: null, presentable: false, presenting: false,
    presenterHelp: false,
    ideaDots: "", embedded: false,
  },
  // biome-ignore format: as above
  view: {
    scene: null, data: null, map: null, training: 0, answers: [], legend: [], ramp: null,
    verdict: null, invitations: null, notes: [], evidence: null,
  },
  frame: null,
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

/**
 * @param {unknown} holder
 * @param {string} key
 */
const child = (holder, key) => /** @type {Record<string, unknown> | undefined} */ (holder)?.[key];

/**
 * @param {string} path Such as "model.k". It starts at the scene, or with "ui." or "view.".
 * @returns {unknown}
 */
export function valueAt(path) {
  const keys = path.split(".");
  const root = keys[0] === "ui" || keys[0] === "view" ? state : state.scene;
  return keys.reduce(child, /** @type {unknown} */ (root));
}

/**
 * @template T
 * @param {T} holder
 * @param {string[]} keys
 * @param {unknown} value
 * @returns {T} A copy with the value in place, or `holder` itself if it was there already.
 */
function withValue(holder, [key, ...rest], value) {
  const inner = rest.length ? withValue(child(holder, key), rest, value) : value;
  if (child(holder, key) === inner) return holder;
  const copy = /** @type {object} */ (Array.isArray(holder) ? [...holder] : { ...holder });
  return /** @type {T} */ (Object.assign(copy, { [key]: inner }));
}

/**
 * Make changes that Undo skips: the viewport, the selection, anything in `ui`.
 * @param {Changes} changes
 */
export function setState(changes) {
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
export function setWithUndo(changes) {
  const before = state.scene;
  setState(changes);
  if (state.scene === before) return;
  pushUndo(before);
  if (before.points?.x.length && !state.scene.points && !before.lesson) showNotice(EDITS_REPLACED);
}

/** @param {Scene} scene Takes the place of the whole scene, as one step to undo. */
export function replaceScene(scene) {
  const before = state.scene;
  state.scene = scene;
  pushUndo(before);
  notify();
}

/** @param {Scene} scene Starts afresh, with nothing to undo. */
export function resetScene(scene) {
  state.scene = scene;
  past.length = future.length = 0;
  setState({ "ui.ready": true, "ui.canUndo": false, "ui.canRedo": false });
}

/** @param {Scene} before */
function pushUndo(before) {
  if (gestureHasEdited) return;
  past.push(before);
  gestureHasEdited = state.ui.gesture;
  if (past.length > UNDO_DEPTH) past.shift();
  future.length = 0;
  historyChanged();
}

function historyChanged() {
  setState({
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
function moveInHistory(from, to) {
  const scene = from.pop();
  if (!scene) return;
  const { concealed, teaching } = state.scene;
  to.push(state.scene);
  state.scene = scene;
  // Only Reveal shows an answer that a room is guessing.
  if (concealed && teaching.guess_first) setState({ concealed, "teaching.guess_first": true });
  historyChanged();
}

export const undo = () => moveInHistory(past, future);
export const redo = () => moveInHistory(future, past);

export function beginGesture() {
  gestureHasEdited = false;
  setState({ "ui.gesture": true });
}

export function endGesture() {
  gestureHasEdited = false;
  setState({ "ui.gesture": false, "ui.moving": false });
}

/** @param {string} sentence Shown until the next edit. */
export function showNotice(sentence) {
  setState({ "ui.notice": sentence });
}

/** @param {string} control A group that a lesson or a teacher can withhold. */
export const isOffered = (control) => state.scene.controls?.includes(control) ?? true;

/** Whether the points on the stage are those of the scene's data, and not of the data before. */
export const isDataShown = () => state.view.scene?.data === state.scene.data;

/** @returns {Points} The scene's own points, or else those of its data source. */
export function trainingPoints() {
  const { points, data } = state.scene;
  return points ?? (data.kind === "drawn" ? null : state.view.data?.points) ?? NO_POINTS;
}

/** Lessons' steps that an activity has brought, by "slug/number". @type {Map<string, Step>} */
export const borrowedSteps = new Map();

/**
 * @param {Scene} scene
 * @returns {Step | undefined} Its lesson's step, if this page has it.
 */
export function stepOf({ lesson }) {
  if (lesson && lesson.slug === pageData.lesson?.slug) return pageData.lesson.steps[lesson.step];
  return borrowedSteps.get(`${lesson?.slug}/${lesson?.step}`);
}

/** @returns {(...values: unknown[]) => boolean} Says whether its arguments differ from the last. */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let last;
  return (...values) => {
    const changed = !last || values.some((value, i) => value !== last?.[i]);
    last = values;
    return changed;
  };
}
