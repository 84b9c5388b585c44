// Paints a drawing's regions and points. It reads no state, so it serves the screen and files alike.

import { toLeft, toTop } from "./frame.mjs";
import {
  glyphImage,
  lookOf,
  POINT_EDGE,
  pointRadius,
  QUERY_RADIUS,
  traceShape,
} from "./glyphs.mjs";
import { paintMarks } from "./marks.mjs";

// A smaller point's outline cannot be seen, and would double the size of a file.
const SMALLEST_OUTLINED = 2;

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintMap(pen, drawing) {
  const { map, frame } = drawing;
  if (map?.image) {
    const [left, top] = [toLeft(map.x[0], frame), toTop(map.y[1], frame)];
    const [right, bottom] = [toLeft(map.x[1], frame), toTop(map.y[0], frame)];
    pen.imageSmoothingEnabled = map.smooth;
    pen.drawImage(map.image, left, top, right - left, bottom - top);
  }
  paintMarks(pen, map?.marks ?? [], drawing);
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function tracePoints(pen, drawing) {
  const { points, frame, theme, looks } = drawing;
  const radius = pointRadius(drawing);
  Object.assign(pen, { strokeStyle: theme.colors.paper, lineWidth: POINT_EDGE * radius });
  for (const [i, x] of points.x.entries()) {
    const [left, top] = [toLeft(x, frame), toTop(points.y[i], frame)];
    if (Math.min(left, top, frame.width - left, frame.height - top) < -2 * radius) continue;
    const { color, shape } = lookOf(points.label[i], looks);
    pen.fillStyle = color;
    pen.beginPath();
    traceShape(pen, shape, left, top, radius);
    if (radius > SMALLEST_OUTLINED) pen.stroke();
    pen.fill();
  }
}

/**
 * Copies one small image for each point, which is many times quicker than tracing it.
 * @param {CanvasRenderingContext2D} pen
 * @param {Drawing} drawing
 */
export function stampPoints(pen, drawing) {
  const { points, frame, theme, looks } = drawing;
  const { width, height } = pen.canvas;
  const [radius, scale] = [pointRadius(drawing), width / frame.width];
  const stamps = new Map();
  pen.save();
  pen.resetTransform();
  for (let i = 0; i < points.x.length; i++) {
    const look = lookOf(points.label[i], looks);
    if (!stamps.has(look)) stamps.set(look, glyphImage(look, radius, theme.colors.paper, scale));
    const image = stamps.get(look);
    // Whole pixels let the browser copy the stamp without resampling it.
    const left = Math.round(toLeft(points.x[i], frame) * scale - image.width / 2);
    const top = Math.round(toTop(points.y[i], frame) * scale - image.width / 2);
    if (left > -image.width && top > -image.width && left < width && top < height) {
      pen.drawImage(image, left, top);
    }
  }
  pen.restore();
}

/**
 * A clicked point is larger than a training point, outlined, and has an eye.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ShownQuery} query
 * @param {boolean} selected
 */
function paintQuery(pen, { frame, theme, looks, growth }, { x, y, label }, selected) {
  const { ink, paper, pending } = theme.colors;
  const look = label === null ? { shape: "circle", color: pending } : lookOf(label, looks);
  const radius = theme.size * QUERY_RADIUS * (selected ? 1.2 : 0.9);
  /** @type {(shape: string, size: number, fill: string, stroke?: string) => void} */
  const draw = (shape, size, fill, stroke) => {
    pen.beginPath();
    traceShape(pen, shape, toLeft(x, frame), toTop(y, frame), size);
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke ?? fill, lineJoin: "round" });
    pen.lineWidth = theme.size * (selected ? 4.5 : 3);
    if (stroke) pen.stroke();
    pen.fill();
  };
  draw(look.shape, radius, look.color, ink);
  // The grey shrinks away as the lines reach out.
  if (selected && growth < 1) draw(look.shape, radius * 0.8 * (1 - growth), pending);
  draw("circle", radius * 0.3, paper);
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 */
export function paintQueries(pen, drawing) {
  const { queries, selected } = drawing;
  for (const [i, query] of queries.entries()) {
    if (query && i !== selected) paintQuery(pen, drawing, query, false);
  }
  if (queries[selected]) paintQuery(pen, drawing, queries[selected], true);
}
