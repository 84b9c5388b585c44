// The shapes and colors of single points.

import { createElement, required } from "../core/dom.mjs";
import { clamp } from "./frame.mjs";

export const QUERY_RADIUS = 8;
// The width of the outline that keeps overlapping points apart, in radii.
export const POINT_EDGE = 0.36;

/**
 * @param {number} corners
 * @param {number} turn Of the first corner, in turns from the top.
 * @param {number[]} radii Taken in rotation.
 */
const polygon = (corners, turn, ...radii) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (turn + i / corners);
    const radius = radii[i % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

/** @type {(arm: number, half: number) => number[][]} */
const plus = (arm, half) =>
  polygon(4, 0, 1).flatMap(([x, y]) => [
    [arm * x + half * y, arm * y - half * x],
    [arm * x - half * y, arm * y + half * x],
    [half * (x - y), half * (y + x)],
  ]);

/**
 * Sized to look equally heavy. Python's `SHAPES` names them, and Plotly has the same symbols.
 * @type {Record<string, number[][]>}
 */
const OUTLINES = {
  square: polygon(4, 1 / 8, 1.25),
  triangle: polygon(3, 0, 1.4),
  diamond: polygon(4, 0, 1.3),
  wedge: polygon(3, 1 / 2, 1.4),
  star: polygon(10, 0, 1.5, 0.68),
  cross: plus(1.25, 0.45),
  pentagon: polygon(5, 0, 1.15),
};

/**
 * Add a shape to the context's current path.
 * @param {Pen} context
 * @param {string} shape
 * @param {number} left
 * @param {number} top
 * @param {number} radius
 */
export function traceShape(context, shape, left, top, radius) {
  if (shape === "circle") {
    context.moveTo(left + radius, top);
    context.arc(left, top, radius, 0, 2 * Math.PI);
    return;
  }
  OUTLINES[shape].forEach(([across, down], i) => {
    context[i ? "lineTo" : "moveTo"](left + across * radius, top + down * radius);
  });
  context.closePath();
}

/**
 * @param {number} label A class, or a regression target.
 * @param {Drawing["looks"]} looks
 * @returns {Look}
 */
export function lookOf(label, { classes, shades, ramp }) {
  if (!ramp) return classes[label] ?? classes[0];
  const share = clamp((label - ramp.low) / (ramp.high - ramp.low), 0, 1);
  return shades[Math.round(share * (shades.length - 1))];
}

/**
 * @param {Drawing} drawing
 * @returns {number} Of its training points: bold where they are few, and small in a crowd.
 */
export function pointRadius({ frame, points, theme }) {
  const room = Math.min(1.8, (frame.width * frame.height) / (points.x.length * 2500));
  return theme.size * Math.max(1.3, 5.5 * room ** 0.3);
}

/**
 * @param {Look} look
 * @param {number} radius
 * @param {string} edge The outline's color, which keeps overlapping points apart.
 * @param {number} density Device pixels in one CSS pixel.
 * @returns {HTMLCanvasElement} The shape drawn once, to be stamped many times.
 */
export function glyphImage({ color, shape }, radius, edge, density) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.ceil((3.2 * radius + 2) * density);
  const context = required(canvas.getContext("2d"));
  traceShape(context, shape, canvas.width / 2, canvas.width / 2, radius * density);
  Object.assign(context, { fillStyle: color, strokeStyle: edge, lineJoin: "round" });
  context.lineWidth = radius * density * POINT_EDGE;
  context.stroke();
  context.fill();
  return canvas;
}

/** @param {Look} look As a small symbol beside its name. Python has a `chip` for its own parts. */
export function chip({ color, shape }) {
  const element = createElement("span", { className: "chip" });
  Object.assign(element.style, { background: color, clipPath: `var(--shape-${shape})` });
  return element;
}

/** Gives each outline to the style sheets, for the chips. */
export function startGlyphs() {
  const { style } = document.documentElement;
  style.setProperty("--shape-circle", "circle(33.3%)");
  for (const [shape, corners] of Object.entries(OUTLINES)) {
    const places = corners.map((corner) => corner.map((c) => `${50 + c / 0.03}%`).join(" "));
    style.setProperty(`--shape-${shape}`, `polygon(${places.join()})`);
  }
}
