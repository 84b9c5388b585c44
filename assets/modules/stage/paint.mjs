// Paints the stage on four canvases, so that a change repaints only its own layer.

import { required } from "../core/dom.mjs";
import { changeDetector, notify, state, subscribe, trainingPoints } from "../core/store.mjs";
import { currentFrame } from "./frame.mjs";
import { paintLabels } from "./labels.mjs";
import { paintMap, paintQueries, stampPoints } from "./layers.mjs";
import { growingPaths, paintMarks } from "./marks.mjs";
import { shownEvidence, shownQueries } from "./queries.mjs";

const GROW_MS = 320;
// More points than this would bury the marks that lie under them.
export const CROWD = 1000;
const PREVIEW_OPACITY = 0.45;
const SLOW_SCREEN_PIXELS = 700_000;
const LABEL_SIZE = 14;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Theme} */
let theme;
let growingSince = 0;
/** @type {ReturnType<typeof paintLabels>} */
let labelPlaces = [];
const countsChanged = changeDetector();

/** @returns {number} Painted pixels in one CSS pixel. */
function density() {
  const { width, height } = currentFrame();
  const most = state.ui.slowScreen ? Math.sqrt(SLOW_SCREEN_PIXELS / (width * height)) : Infinity;
  return Math.min(devicePixelRatio, most);
}

/**
 * @param {HTMLElement} element
 * @returns {Theme} As its styles have it.
 */
export function themeOf(element) {
  const style = getComputedStyle(element);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(`--${name}`);
  const names = ["ink", "muted", "paper", "pending", "accent"];
  const screen = Number(read("screen"));
  const size = screen * Number(read("mark-size"));
  return {
    colors: Object.fromEntries(names.map((name) => [name, read(name)])),
    size,
    labelSize: screen * Number.parseFloat(read("label-size")) || LABEL_SIZE * size,
    font: style.fontFamily,
  };
}

/** @returns {number} How far the evidence has grown, from 0 to 1. */
function growth() {
  if (stillness.matches || state.ui.moving) return 1;
  return 1 - (1 - Math.min(1, (performance.now() - growingSince) / GROW_MS)) ** 3;
}

const panelMarks = () => Object.values(state.marks).flatMap((marks) => marks ?? []);

/** @param {Mark[] | null | undefined} marks */
const hasLabels = (marks) => marks?.some((mark) => mark.type === "label");

const previewMarks = () =>
  state.ui.preview?.scene === state.scene ? state.ui.preview.marks : null;

const litRows = () =>
  shownEvidence()?.rows.filter((row) => row.links.includes(state.ui.lit ?? "")) ?? [];

/** @returns {Drawing} What the stage shows at this moment. */
export function currentDrawing() {
  const [evidence, grown] = [shownEvidence(), growth()];
  const { classes, shades } = required(state.view.data);
  const preview = (previewMarks() ?? []).map((mark) => ({
    ...mark,
    opacity: PREVIEW_OPACITY * (mark.opacity ?? 1),
  }));
  return {
    frame: currentFrame(),
    theme,
    looks: { classes, shades, ramp: state.view.ramp },
    map: state.view.map,
    marks: [
      ...panelMarks(),
      ...(evidence ? growingPaths(evidence.marks, evidence.at, grown) : []),
      ...preview,
    ],
    points: trainingPoints(),
    queries: shownQueries(),
    selected: state.scene.selected?.query ?? -1,
    growth: grown,
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Drawing} drawing
 */
function paintTop(pen, drawing) {
  const { cursor, moving } = state.ui;
  const [x, y] = [litRows().map((row) => row.x), litRows().map((row) => row.y)];
  const halo = { shape: "circle", radius: 12, width: 2.5, fill: 0.1, color: "ink" };
  paintMarks(pen, [{ type: "dots", ...halo, x, y }], drawing);
  paintQueries(pen, drawing);
  labelPlaces = paintLabels(pen, drawing, moving ? labelPlaces : []);
  if (!cursor) return;
  Object.assign(pen, { strokeStyle: theme.colors.ink, lineWidth: 2 });
  pen.translate(cursor.left, cursor.top);
  pen.stroke(new Path2D("M-18 0h12m12 0h12M0-18v12m0 12v12"));
}

/**
 * From the bottom up: each layer's painter, and what it depends on besides the frame and colors.
 * @type {[typeof paintTop, () => unknown[]][]}
 */
const LAYERS = [
  [paintMap, () => [state.view.map]],
  [
    (pen, drawing) => paintMarks(pen, drawing.marks, drawing),
    () => [shownEvidence(), previewMarks(), state.marks, growth()],
  ],
  [stampPoints, () => [trainingPoints()]],
  [
    paintTop,
    () => [
      JSON.stringify([shownQueries(), litRows(), state.scene.selected]),
      state.marks,
      state.ui.cursor,
      state.ui.moving,
      hasLabels(shownEvidence()?.marks) && shownEvidence(),
      hasLabels(previewMarks()) && previewMarks(),
      growth(),
    ],
  ],
];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 * @param {number} scale Painted pixels in one CSS pixel.
 * @returns {CanvasRenderingContext2D} On a blank canvas of the frame's size, measuring in CSS pixels.
 */
export function blank(canvas, frame = currentFrame(), scale = density()) {
  const width = Math.round(frame.width * scale);
  const height = Math.round(frame.height * scale);
  const context = required(canvas.getContext("2d"));
  context.resetTransform();
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  else context.clearRect(0, 0, width, height);
  context.scale(width / frame.width, height / frame.height);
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
  const isMarked = shownEvidence() || panelMarks().some((mark) => mark.type !== "label");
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
    const { marks, view } = document.body.dataset;
    if (themeChanged(dark.matches, width, height, marks, view)) theme = themeOf(stage);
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
    if (stale.size) {
      const drawing = currentDrawing();
      for (const { paint, canvas } of stale) paint(blank(canvas), drawing);
    }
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
  // The browser prints straight after this event, and always on white.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      stage.classList.toggle("on-paper", type === "beforeprint");
      theme = themeOf(stage);
      // Chromium would print `clearRect` as white, over the layers below.
      for (const { canvas } of layers) canvas.width = 0;
      paintStale();
    });
  }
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
