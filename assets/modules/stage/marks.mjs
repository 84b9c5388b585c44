// Paints the paths and dots that Python describes. labels.mjs paints its labels.

import { toLeft, toTop } from "./frame.mjs";
import { lookOf, traceShape } from "./glyphs.mjs";

/** @type {(color: Mark["color"], drawing: Drawing) => string} */
export const colorOf = (color, { theme, looks }) =>
  theme.colors[color] ?? lookOf(Number(color), looks).color;

/**
 * @param {Pen} pen
 * @param {MarkStyle & (PathMark | DotsMark)} mark
 * @param {Drawing} drawing
 */
function paintMark(pen, mark, { frame, theme }) {
  pen.beginPath();
  for (const [i, x] of mark.x.entries()) {
    const y = mark.y[i];
    if (x === null || y === null) continue;
    const [left, top] = [toLeft(x, frame), toTop(y, frame)];
    if (mark.type === "dots") traceShape(pen, mark.shape, left, top, mark.radius * theme.size);
    else pen[mark.x[i - 1] == null ? "moveTo" : "lineTo"](left, top);
  }
  if (mark.width) pen.stroke();
  pen.globalAlpha *= mark.fill;
  if (mark.fill) pen.fill();
}

/**
 * @param {Pen} pen
 * @param {Mark[]} marks
 * @param {Drawing} drawing
 */
export function paintMarks(pen, marks, drawing) {
  const { size } = drawing.theme;
  for (const mark of marks) {
    if (mark.type === "label") continue;
    pen.save();
    pen.strokeStyle = pen.fillStyle = colorOf(mark.color, drawing);
    pen.globalAlpha = mark.opacity ?? 1;
    pen.lineWidth = (mark.width || 1) * size;
    pen.lineCap = pen.lineJoin = "round";
    if (mark.dashed) pen.setLineDash([5 * size, 5 * size]);
    paintMark(pen, mark, drawing);
    pen.restore();
  }
}

/**
 * @param {Mark[]} marks
 * @param {Point} origin
 * @param {number} share From 0, all at the origin, to 1, full size.
 * @returns {Mark[]} The paths on their way out from the origin.
 */
export function growingPaths(marks, origin, share) {
  if (share >= 1) return marks;
  /** @type {(values: (number | null)[], from: number) => (number | null)[]} */
  const out = (values, from) => values.map((v) => (v === null ? v : from + (v - from) * share));
  return marks
    .filter((mark) => mark.type === "path")
    .map((mark) => ({ ...mark, x: out(mark.x, origin.x), y: out(mark.y, origin.y) }));
}
