// Paints each model's small map: its regions or its curve, and the stage's points over it.

import { required } from "../core/dom.mjs";
import { changeDetector, state, trainingPoints } from "../core/store.mjs";
import { glyphImage, lookOf } from "../stage/glyphs.mjs";
import { shownQueries } from "../stage/queries.mjs";

// More would hide the regions of so small a map.
const MOST_POINTS = 1500;

// The points are the same on every map, so they are painted once.
const points = document.createElement("canvas");
const pointsChanged = changeDetector();
/** @type {string[]} */
let colors = [];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame} frame
 * @returns A pen for the blank canvas, and where data units lie on it, in device pixels.
 */
function blank(canvas, { x, y, ...size }) {
  const [width, height] = [size.width, size.height].map((s) => Math.round(s * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = required(canvas.getContext("2d"));
  pen.clearRect(0, 0, width, height);
  return {
    pen,
    left: (/** @type {number} */ value) => ((value - x[0]) / (x[1] - x[0])) * width,
    top: (/** @type {number} */ value) => ((y[1] - value) / (y[1] - y[0])) * height,
  };
}

/**
 * @param {Frame} frame
 * @param {string} ink
 * @param {string} paper
 */
function paintPoints(frame, ink, paper) {
  const [{ x, y, label }, queries] = [trainingPoints(), shownQueries()];
  const { data, ramp } = state.view;
  const looks = [data, ramp?.low, ramp?.high, ink];
  if (!pointsChanged(frame, trainingPoints(), JSON.stringify(queries), ...looks)) return;
  const { pen, left, top } = blank(points, frame);
  const radius = x.length > 400 ? 1.5 : 2.4;
  const stamps = new Map();
  /** @type {(look: Look, across: number, up: number) => void} */
  const stamp = (look, across, up) => {
    if (!stamps.has(look)) stamps.set(look, glyphImage(look, radius, paper));
    const image = stamps.get(look);
    const half = image.width / 2;
    pen.drawImage(image, Math.round(left(across) - half), Math.round(top(up) - half));
  };
  const shown = Math.min(x.length, MOST_POINTS);
  for (let count = 0; count < shown; count++) {
    const i = Math.floor((count * x.length) / shown);
    stamp(lookOf(label[i]), x[i], y[i]);
  }
  // A clicked point is a bare ring, since each model has an answer of its own there.
  Object.assign(pen, { strokeStyle: ink, lineWidth: 1.5 * devicePixelRatio });
  for (const query of queries) {
    if (!query) continue;
    if (state.scene.join && query.label !== null) stamp(lookOf(query.label), query.x, query.y);
    pen.beginPath();
    pen.arc(left(query.x), top(query.y), 5 * devicePixelRatio, 0, 2 * Math.PI);
    pen.stroke();
  }
}

/**
 * @param {HTMLCanvasElement[]} canvases
 * @param {RegionMap<ImageBitmap>[]} maps
 * @param {Frame} frame
 */
export function paintSmallMaps(canvases, maps, frame) {
  // Reading a style makes the browser lay out the page, which a drag has no time for.
  if (!state.ui.moving || !colors.length) {
    const style = getComputedStyle(document.body);
    colors = ["--ink", "--paper"].map((name) => style.getPropertyValue(name));
  }
  const [ink, paper] = colors;
  paintPoints(frame, ink, paper);
  maps.forEach(({ image, smooth, marks }, i) => {
    const { pen, left, top } = blank(canvases[i], frame);
    pen.imageSmoothingEnabled = smooth;
    if (image) pen.drawImage(image, 0, 0, points.width, points.height);
    pen.drawImage(points, 0, 0);
    const curve = marks?.[0];
    if (curve?.type !== "path") return;
    Object.assign(pen, { strokeStyle: ink, lineWidth: 2 * devicePixelRatio, lineJoin: "round" });
    pen.beginPath();
    for (const [j, x] of curve.x.entries()) {
      if (x !== null) pen.lineTo(left(x), top(Number(curve.y[j])));
    }
    pen.stroke();
  });
}
