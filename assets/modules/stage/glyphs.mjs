// The shapes and colors of single points.

import { createElement, required } from "../core/dom.mjs";
import { state } from "../core/store.mjs";
import { clamp } from "./frame.mjs";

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

/** Sized to look equally heavy. Python's `SHAPES` names them. @type {Record<string, number[][]>} */
const OUTLINES = {
  square: polygon(4, 1 / 8, 1.25),
  triangle: polygon(3, 0, 1.4),
  diamond: polygon(4, 0, 1.3),
  wedge: polygon(3, 1 / 2, 1.4),
  star: polygon(10, 0, 1.5, 0.75),
  cross: polygon(8, 1 / 8, 1.55, 0.62),
  pentagon: polygon(5, 0, 1.15),
};

/**
 * Add a shape to the context's current path.
 * @param {CanvasRenderingContext2D} context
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
 * @returns {Look}
 */
export function lookOf(label) {
  const [data, { ramp }] = [required(state.view.data), state.view];
  if (!ramp) return data.classes[label] ?? data.classes[0];
  const share = clamp((label - ramp.low) / (ramp.high - ramp.low), 0, 1);
  return data.shades[Math.round(share * (data.shades.length - 1))];
}

/**
 * @param {Look} look
 * @param {number} radius
 * @param {string} edge The outline's color, which keeps overlapping points apart.
 * @param {number} density Device pixels in one CSS pixel.
 * @returns {HTMLCanvasElement} The shape drawn once, to be stamped many times.
 */
export function glyphImage({ color, shape }, radius, edge, density = devicePixelRatio) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.ceil((3.2 * radius + 2) * density);
  const context = required(canvas.getContext("2d"));
  traceShape(context, shape, canvas.width / 2, canvas.width / 2, radius * density);
  Object.assign(context, { fillStyle: color, strokeStyle: edge, lineJoin: "round" });
  context.lineWidth = radius * density * 0.36;
  context.stroke();
  context.fill();
  return canvas;
}

/** @type {Map<string, string>} */
const swatches = new Map();

/** @param {Look} look As a small image, for a legend or a button. */
export function swatch(look) {
  const name = look.color + look.shape;
  if (!swatches.has(name)) swatches.set(name, glyphImage(look, 5, "transparent", 3).toDataURL());
  return createElement("img", { className: "swatch", alt: "", src: swatches.get(name) });
}
