// Edits to the points on the stage, in data units.

import {
  adjust,
  dataIsShown,
  edit,
  NO_POINTS,
  start,
  state,
  tell,
  trainingPoints,
} from "../core/store.mjs";

/**
 * @typedef {import("../core/store.mjs").Point} Point
 * @typedef {{query: number} | {row: number}} Target  A clicked point or a training point.
 */

const count = (number) => number.toLocaleString("en");

/** Points can be edited once those on the stage are the scene's, not a previous source's. */
function editable() {
  const { view, scene } = state;
  return scene.data.kind === "drawn" || (dataIsShown() && view.data.editable);
}

/** @returns {number} The class, or the target value, that the drawing tools give. */
function brush() {
  const { kind, name } = state.scene.data;
  if (kind === "drawn") return name === "classes" ? state.ui.brush : state.ui.target;
  const { data } = state.view;
  return data.classes.length ? Math.min(state.ui.brush, data.classes.length - 1) : state.ui.target;
}

/**
 * @param {Point | {values: (number | string)[]}} query
 * @returns {Target | undefined}
 */
export function addQuery(query) {
  const { queries } = state.scene;
  if (queries.length >= start.limits.queries) {
    return tell(`The stage holds ${count(start.limits.queries)} clicked points: erase some first.`);
  }
  const selected = { query: queries.length };
  const concealed = state.scene.concealed || state.scene.teaching.guess_first;
  edit({ queries: [...queries, query], selected, concealed });
  return selected;
}

/** @param {Point[]} added */
export function addPoints(added) {
  if (!editable()) return;
  const { x, y, label } = trainingPoints();
  if (x.length + added.length > start.limits.points) {
    return tell(`The stage holds ${count(start.limits.points)} drawn points: erase some first.`);
  }
  const points = {
    x: x.concat(added.map((point) => point.x)),
    y: y.concat(added.map((point) => point.y)),
    label: label.concat(added.map(brush)),
  };
  edit({ points });
}

/** @param {Target | null} target */
export function select(target) {
  adjust({ selected: target, "ui.touched": true });
}

/**
 * @param {Target} target
 * @param {Point} to
 */
export function move(target, to) {
  if ("query" in target) {
    const query = state.scene.queries[target.query];
    if (query) edit({ [`queries.${target.query}`]: { ...to, label: query.label } });
  } else if (editable() && target.row < trainingPoints().x.length) {
    const { x, y, label } = trainingPoints();
    edit({ points: { x: x.with(target.row, to.x), y: y.with(target.row, to.y), label } });
  }
}

/** @param {Target[]} targets */
export function relabel(targets) {
  if (!editable()) return;
  for (const { row, query } of targets) {
    const points = trainingPoints();
    if (row !== undefined && points.label[row] !== brush()) {
      edit({ points: { ...points, label: points.label.with(row, brush()) } });
    } else if (state.scene.join && query !== undefined) {
      edit({ [`queries.${query}.label`]: brush() });
    }
  }
}

/** @param {Target[]} targets */
export function erase(targets) {
  const rows = new Set(editable() ? targets.flatMap((target) => target.row ?? []) : []);
  const queries = new Set(targets.flatMap((target) => target.query ?? []));
  const without = (values, gone) => values.filter((_, i) => !gone.has(i));
  const changes = {};
  if (queries.size) changes.queries = without(state.scene.queries, queries);
  if (rows.size) {
    const { x, y, label } = trainingPoints();
    changes.points = { x: without(x, rows), y: without(y, rows), label: without(label, rows) };
  }
  const [kind, index] =
    Object.entries(state.scene.selected ?? {}).find(([, i]) => i !== null) ?? [];
  // A tested row counts from 1, and is one of these rows unless it is a test file's.
  const tested = state.scene.evaluation.split.kind === "file" ? [] : [...rows].map((i) => i + 1);
  const gone = [...({ query: queries, row: rows, tested }[kind] ?? [])];
  if (gone.length) {
    const shift = gone.filter((i) => i < index).length;
    changes.selected = gone.includes(index) ? null : { [kind]: index - shift };
  }
  edit(changes);
}

export function clearPoints() {
  if (state.scene.data.kind === "table") return;
  edit({ points: NO_POINTS, queries: [], selected: null });
}

/** With `join` switched on, the points are answered again in turn; switched off, all at once. */
export function freeLabels() {
  adjust({ queries: state.scene.queries.map((query) => ({ ...query, label: null })) });
}
