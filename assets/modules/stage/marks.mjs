// Paints the marks that Python describes: paths, dots and labels.

import { toLeft, toTop } from "./frame.mjs";
import { lookOf, traceShape } from "./glyphs.mjs";

/**
 * @typedef {object} Theme
 * @property {Record<string, string>} colors The page's own, by the names that marks may use.
 * @property {number} size How much larger than usual to draw.
 * @property {string} font
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark} mark
 * @param {Theme} theme
 */
function paintMark(context, mark, { colors, size, font }) {
  if (mark.type === "label") {
    const [left, top] = [toLeft(mark.x), toTop(mark.y) - mark.rise * size];
    context.font = `600 ${13 * size}px ${font}`;
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 5 * size });
    context.strokeStyle = colors.paper;
    context.strokeText(mark.text, left, top);
    context.fillText(mark.text, left, top);
    return;
  }
  context.beginPath();
  for (const [i, x] of mark.x.entries()) {
    const y = mark.y[i];
    if (x === null || y === null) continue;
    if (mark.type === "dots")
      traceShape(context, mark.shape, toLeft(x), toTop(y), mark.radius * size);
    else context[mark.x[i - 1] == null ? "moveTo" : "lineTo"](toLeft(x), toTop(y));
  }
  if (mark.width) context.stroke();
  context.globalAlpha *= mark.fill;
  if (mark.fill) context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark[]} marks
 * @param {Theme} theme
 * @param {number} opacity
 */
export function paintMarks(context, marks, theme, opacity = 1) {
  for (const mark of marks) {
    context.save();
    context.strokeStyle = context.fillStyle =
      theme.colors[mark.color] ?? lookOf(Number(mark.color)).color;
    context.globalAlpha = opacity * (mark.opacity ?? 1);
    context.lineWidth = (mark.width || 1) * theme.size;
    context.lineCap = context.lineJoin = "round";
    if (mark.dashed) context.setLineDash([5 * theme.size, 5 * theme.size]);
    paintMark(context, mark, theme);
    context.restore();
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
