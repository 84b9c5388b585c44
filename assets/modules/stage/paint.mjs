// Paints the stage on four canvases, so that a change repaints only its own layer.

import { required } from "../core/dom.mjs";
import { changeDetector, notify, state, subscribe, trainingPoints } from "../core/store.mjs";
import { currentFrame, toLeft, toTop } from "./frame.mjs";
import { glyphImage, lookOf, traceShape } from "./glyphs.mjs";
import { growingPaths, paintMarks } from "./marks.mjs";
import { shownEvidence, shownQueries } from "./queries.mjs";

const GROW_MS = 320;
const QUERY_RADIUS = 8;
// More points than this would bury the marks that lie under them.
const CROWD = 1000;
const PREVIEW_OPACITY = 0.45;
const SLOW_SCREEN_PIXELS = 700_000;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {import("./marks.mjs").Theme} */
let theme;
let growingSince = 0;
const countsChanged = changeDetector();

/** @returns {number} Painted pixels in one CSS pixel. */
function density() {
  const { width, height } = currentFrame();
  const most = state.ui.slowScreen ? Math.sqrt(SLOW_SCREEN_PIXELS / (width * height)) : Infinity;
  return Math.min(devicePixelRatio, most);
}

export const currentTheme = () => theme;

/** @param {HTMLElement} stage */
function readTheme(stage) {
  const style = getComputedStyle(stage);
  /** @param {string} name */
  const color = (name) => [name, style.getPropertyValue(`--${name}`)];
  const colors = Object.fromEntries(["ink", "muted", "paper", "pending"].map(color));
  theme = { colors, size: Number(style.getPropertyValue("--mark-size")), font: style.fontFamily };
}

/** @param {CanvasRenderingContext2D} context */
function paintMap(context) {
  if (!state.view.map) return;
  const { image, x, y, smooth, marks } = state.view.map;
  if (marks) paintMarks(context, marks, theme);
  if (!image) return;
  const [left, top] = [toLeft(x[0]), toTop(y[1])];
  context.imageSmoothingEnabled = smooth;
  context.drawImage(image, left, top, toLeft(x[1]) - left, toTop(y[0]) - top);
}

/** @param {CanvasRenderingContext2D} context */
function paintPoints(context) {
  const { x, y, label } = trainingPoints();
  const { width, height } = context.canvas;
  const crowding = Math.min(1, (width * height) / (x.length * 2500 * density() ** 2));
  const radius = theme.size * Math.max(1.3, 5.5 * crowding ** 0.3);
  const stamps = new Map();
  const scale = width / currentFrame().width;
  context.resetTransform();
  for (let i = 0; i < x.length; i++) {
    const look = lookOf(label[i]);
    if (!stamps.has(look))
      stamps.set(look, glyphImage(look, radius, theme.colors.paper, density()));
    const image = stamps.get(look);
    // Whole pixels let the browser copy the stamp without resampling it.
    const left = Math.round(toLeft(x[i]) * scale - image.width / 2);
    const top = Math.round(toTop(y[i]) * scale - image.width / 2);
    if (left > -image.width && top > -image.width && left < width && top < height) {
      context.drawImage(image, left, top);
    }
  }
}

/** @returns {number} How far the evidence has grown, from 0 to 1. */
function growth() {
  if (stillness.matches || state.ui.moving) return 1;
  return 1 - (1 - Math.min(1, (performance.now() - growingSince) / GROW_MS)) ** 3;
}

/** @param {boolean} words Labels, which go above the points, or the rest, which go below. */
const panelMarks = (words) =>
  Object.values(state.marks)
    .flatMap((marks) => marks ?? [])
    .filter((mark) => (mark.type === "label") === words);

const previewMarks = () =>
  state.ui.preview?.scene === state.scene ? state.ui.preview.marks : null;

const litRows = () =>
  shownEvidence()?.rows.filter((row) => row.links.includes(state.ui.lit ?? "")) ?? [];

/** @param {CanvasRenderingContext2D} context */
function paintEvidence(context) {
  const evidence = shownEvidence();
  paintMarks(context, panelMarks(false), theme);
  paintMarks(context, previewMarks() ?? [], theme, PREVIEW_OPACITY);
  if (evidence) paintMarks(context, growingPaths(evidence.marks, evidence.at, growth()), theme);
}

/**
 * A clicked point is larger than a training point, outlined, and has an eye.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./queries.mjs").ShownQuery} query
 * @param {boolean} selected
 */
function paintQuery(context, { x, y, label }, selected) {
  const look = label === null ? { shape: "circle", color: theme.colors.pending } : lookOf(label);
  const radius = theme.size * QUERY_RADIUS * (selected ? 1.2 : 0.9);
  /** @type {(shape: string, size: number, fill: string, stroke?: string) => void} */
  const draw = (shape, size, fill, stroke) => {
    context.beginPath();
    traceShape(context, shape, toLeft(x), toTop(y), size);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke ?? fill, lineJoin: "round" });
    context.lineWidth = theme.size * (selected ? 4.5 : 3);
    if (stroke) context.stroke();
    context.fill();
  };
  draw(look.shape, radius, look.color, theme.colors.ink);
  // The grey shrinks away as the lines reach out.
  if (selected && growth() < 1)
    draw(look.shape, radius * 0.8 * (1 - growth()), theme.colors.pending);
  draw("circle", radius * 0.3, theme.colors.paper);
}

/** @param {CanvasRenderingContext2D} context */
function paintQueries(context) {
  const { cursor } = state.ui;
  const rows = litRows();
  const halo = { shape: "circle", radius: 12, width: 2.5, fill: 0.1, color: "ink" };
  paintMarks(
    context,
    [{ type: "dots", ...halo, x: rows.map((row) => row.x), y: rows.map((row) => row.y) }],
    theme,
  );
  const queries = shownQueries();
  const selected = state.scene.selected?.query ?? -1;
  for (const [i, query] of queries.entries()) {
    if (query && i !== selected) paintQuery(context, query, false);
  }
  if (queries[selected]) paintQuery(context, queries[selected], true);
  paintMarks(context, panelMarks(true), theme);
  if (!cursor) return;
  Object.assign(context, { strokeStyle: theme.colors.ink, lineWidth: 2 });
  context.translate(cursor.left, cursor.top);
  context.stroke(new Path2D("M-18 0h12m12 0h12M0-18v12m0 12v12"));
}

/**
 * From the bottom up: each layer's painter, and what it depends on besides the frame and colors.
 * @type {[typeof paintMap, () => unknown[]][]}
 */
const LAYERS = [
  [paintMap, () => [state.view.map]],
  [paintEvidence, () => [shownEvidence(), previewMarks(), state.marks, growth()]],
  [paintPoints, () => [trainingPoints()]],
  [
    paintQueries,
    () => [
      JSON.stringify([shownQueries(), litRows(), state.scene.selected]),
      state.marks,
      state.ui.cursor,
      growth(),
    ],
  ],
];

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D} On a blank canvas of the frame's size, measuring in CSS pixels.
 */
export function blank(canvas) {
  const width = Math.round(currentFrame().width * density());
  const height = Math.round(currentFrame().height * density());
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = required(canvas.getContext("2d"));
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(width / currentFrame().width, height / currentFrame().height);
  return context;
}

/** @param {HTMLElement} stage Its attributes say what is painted on it. */
function writeAttributes(stage) {
  const { join, queries } = state.scene;
  const joined = join ? queries.filter((query) => query.label != null).length : 0;
  const training = String(trainingPoints().x.length + joined);
  const classified = String(shownQueries().filter((query) => query?.label != null).length);
  if (state.frame && countsChanged(training, classified))
    Object.assign(stage.dataset, { training, classified });
  const isMarked = shownEvidence() || panelMarks(false).length;
  const isCrowded = Number(training) > CROWD && state.ui.page === "playground";
  stage.classList.toggle("marks-on-top", Boolean(isMarked && isCrowded));
  if (state.ui.current) stage.setAttribute("aria-busy", "false");
}

/** @param {HTMLElement} stage */
export function startPaint(stage) {
  const layers = LAYERS.map(([paint, inputs]) => {
    const canvas = stage.appendChild(document.createElement("canvas"));
    return { paint, inputs, canvas, changed: changeDetector() };
  });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.addEventListener("change", notify);
  const [themeChanged, subjectChanged, answered] = [1, 2, 3].map(changeDetector);
  /** @type {Set<(typeof layers)[number]>} */
  const stale = new Set();
  let scheduled = false;

  const findStale = () => {
    if (!state.frame) return;
    const { width, height } = currentFrame();
    if (themeChanged(dark.matches, width, height, document.body.dataset.marks)) readTheme(stage);
    const subject = shownEvidence() && JSON.stringify(state.scene.selected);
    if (subjectChanged(subject) && subject) growingSince = performance.now();
    const { data, ramp } = state.view;
    for (const layer of layers) {
      if (
        layer.changed(state.frame, density(), theme, data, ramp?.low, ramp?.high, ...layer.inputs())
      ) {
        stale.add(layer);
      }
    }
  };
  const paintStale = () => {
    const growing = growth() < 1;
    findStale();
    for (const { paint, canvas } of stale) paint(blank(canvas));
    stale.clear();
    writeAttributes(stage);
    if (growing || growth() < 1) schedule();
  };
  const schedule = () => {
    if (scheduled) return;
    scheduled = true;
    requestAnimationFrame(() => {
      scheduled = false;
      paintStale();
    });
  };
  subscribe(() => {
    if (!state.ui.current) stage.setAttribute("aria-busy", "true");
    if (answered(state.view) && !state.ui.moving) return paintStale();
    findStale();
    // Ask for a frame only with something to paint: after an input, Chromium holds back the
    // server's reply until a requested frame has come.
    if (stale.size) schedule();
    else writeAttributes(stage);
  });
}
