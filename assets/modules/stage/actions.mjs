// Edits to the points on the stage, in data units.

import { required } from "../core/dom.mjs";
import {
  isDataShown,
  pageData,
  setState,
  setWithUndo,
  showNotice,
  state,
  trainingPoints,
} from "../core/store.mjs";

/** @param {number} number */
const count = (number) => number.toLocaleString("en");

/** Points can be edited once those on the stage are the scene's, not a previous source's. */
function isEditable() {
  const { view, scene } = state;
  return scene.data.kind === "drawn" || (isDataShown() && view.data?.editable);
}

/** @returns {number} The class, or the target value, that the drawing tools give. */
function brush() {
  const { kind, name } = state.scene.data;
  if (kind === "drawn") return name === "classes" ? state.ui.brush : state.ui.target;
  const data = required(state.view.data);
  return data.classes.length ? Math.min(state.ui.brush, data.classes.length - 1) : state.ui.target;
}

/**
 * @param {Query} query
 * @returns {Target | undefined}
 */
export function addQuery(query) {
  const { queries } = state.scene;
  if (queries.length >= pageData.limits.queries) {
    showNotice(
      `The stage holds ${count(pageData.limits.queries)} clicked points: erase some first.`,
    );
    return;
  }
  const selected = { query: queries.length };
  const concealed = state.scene.concealed || state.scene.teaching.guess_first;
  setWithUndo({ queries: [...queries, query], selected, concealed });
  return selected;
}

/** @param {Point[]} added */
export function addPoints(added) {
  if (!isEditable()) return;
  const { x, y, label } = trainingPoints();
  if (x.length + added.length > pageData.limits.points) {
    return showNotice(
      `The stage holds ${count(pageData.limits.points)} drawn points: erase some first.`,
    );
  }
  const points = {
    x: x.concat(added.map((point) => point.x)),
    y: y.concat(added.map((point) => point.y)),
    label: label.concat(added.map(brush)),
  };
  setWithUndo({ points });
}

/** @param {Selected | null} target */
export function selectPoint(target) {
  setState({ selected: target, "ui.touched": true });
}

/**
 * @param {Target} target
 * @param {Point} to
 */
export function movePoint(target, to) {
  if (target.query !== undefined) {
    const query = state.scene.queries[target.query];
    if (query) setWithUndo({ [`queries.${target.query}`]: { ...to, label: query.label } });
  } else if (isEditable() && target.row < trainingPoints().x.length) {
    const { x, y, label } = trainingPoints();
    setWithUndo({ points: { x: x.with(target.row, to.x), y: y.with(target.row, to.y), label } });
  }
}

/** @param {Target[]} targets */
export function relabelPoints(targets) {
  if (!isEditable()) return;
  for (const { row, query } of targets) {
    const points = trainingPoints();
    if (row !== undefined && points.label[row] !== brush()) {
      setWithUndo({ points: { ...points, label: points.label.with(row, brush()) } });
    } else if (state.scene.join && query !== undefined) {
      setWithUndo({ [`queries.${query}.label`]: brush() });
    }
  }
}

/** @param {Selected[]} targets */
export function erasePoints(targets) {
  const rows = new Set(isEditable() ? targets.flatMap((target) => target.row ?? []) : []);
  const queries = new Set(targets.flatMap((target) => target.query ?? []));
  /** @type {<T>(values: T[], gone: Set<number>) => T[]} */
  const without = (values, gone) => values.filter((_, i) => !gone.has(i));
  /** @type {Changes} */
  const changes = {};
  if (queries.size) changes.queries = without(state.scene.queries, queries);
  if (rows.size) {
    const { x, y, label } = trainingPoints();
    changes.points = { x: without(x, rows), y: without(y, rows), label: without(label, rows) };
  }
  // A tested row counts from 1, and is one of these rows unless it is a test file's.
  const tested = state.scene.evaluation.split.kind === "file" ? [] : [...rows].map((i) => i + 1);
  for (const [kind, gone] of Object.entries({ query: [...queries], row: [...rows], tested })) {
    const index = state.scene.selected?.[/** @type {keyof Selected} */ (kind)];
    if (index == null || !gone.length) continue;
    const shift = gone.filter((i) => i < index).length;
    changes.selected = gone.includes(index) ? null : { [kind]: index - shift };
  }
  setWithUndo(changes);
}
