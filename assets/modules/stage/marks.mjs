// Paints the marks that Python describes in analysis/marks.py.

import { toLeft, toTop } from "./frame.mjs";
import { lookOf, trace } from "./glyphs.mjs";

/**
 * @typedef {object} Theme
 * @property {Record<string, string>} colors The page's own, by the names that marks may use.
 * @property {number} size How much larger than usual to draw.
 * @property {string} font
 */

/** @type {Record<string, (pen: CanvasRenderingContext2D, mark: any, theme: Theme) => void>} */
const painters = {
  path(pen, { x, y, fill, width }) {
    pen.beginPath();
    x.forEach((value, i) => {
      if (value !== null) pen[x[i - 1] == null ? "moveTo" : "lineTo"](toLeft(value), toTop(y[i]));
    });
    if (width) pen.stroke();
    pen.globalAlpha *= fill;
    if (fill) pen.fill();
  },
  dots(pen, { x, y, radius, shape, fill, width }, theme) {
    pen.beginPath();
    for (const i of x.keys()) trace(pen, shape, toLeft(x[i]), toTop(y[i]), radius * theme.size);
    if (width) pen.stroke();
    pen.globalAlpha *= fill;
    if (fill) pen.fill();
  },
  label(pen, { x, y, text, rise }, theme) {
    const place = [toLeft(x), toTop(y) - rise * theme.size];
    pen.font = `600 ${13 * theme.size}px ${theme.font}`;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 5 * theme.size });
    pen.strokeStyle = theme.colors.paper;
    pen.strokeText(text, ...place);
    pen.fillText(text, ...place);
  },
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {object[]} marks
 * @param {Theme} theme
 * @param {number} opacity
 */
export function paintMarks(pen, marks, theme, opacity = 1) {
  for (const mark of marks) {
    pen.save();
    pen.strokeStyle = pen.fillStyle = theme.colors[mark.color] ?? lookOf(mark.color).color;
    pen.globalAlpha = opacity * (mark.opacity ?? 1);
    pen.lineWidth = (mark.width || 1) * theme.size;
    pen.lineCap = pen.lineJoin = "round";
    if (mark.dashed) pen.setLineDash([5 * theme.size, 5 * theme.size]);
    painters[mark.type](pen, mark, theme);
    pen.restore();
  }
}

/**
 * @param {object[]} marks
 * @param {{x: number, y: number}} origin
 * @param {number} share From 0, all at the origin, to 1, full size.
 * @returns {object[]} The paths on their way out from the origin.
 */
export function grown(marks, origin, share) {
  if (share >= 1) return marks;
  const out = (values, from) => values.map((v) => (v === null ? v : from + (v - from) * share));
  return marks
    .filter((mark) => mark.type === "path")
    .map((mark) => ({ ...mark, x: out(mark.x, origin.x), y: out(mark.y, origin.y) }));
}
