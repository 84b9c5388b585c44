// The stage as one PNG: its sentence, axes, canvases, legend and caption.

import { state } from "../core/store.mjs";
import { stamp } from "../stage/glyphs.mjs";

const SHARPNESS = 2;
const HEADING = 44;
const LINE = 22;
const MARGIN = 16;
const RAMP_WIDTH = 128;

/**
 * @typedef {object} Entry  One item of the legend.
 * @property {number} width
 * @property {(left: number, middle: number) => void} draw
 */

/**
 * @param {CanvasRenderingContext2D} pen
 * @returns {Entry[]}
 */
function legendEntries(pen) {
  const { data, legend, ramp } = state.view;
  const words = (text, indent = 0) => ({
    width: indent + pen.measureText(text).width + MARGIN,
    draw: (left, middle) => pen.fillText(text, left + indent, middle),
  });
  if (ramp && !data.curve) {
    const step = RAMP_WIDTH / data.shades.length;
    const draw = (left, middle) => {
      pen.save();
      for (const [i, { color }] of data.shades.entries()) {
        pen.fillStyle = color;
        pen.fillRect(left + i * step, middle - 5, step, 10);
      }
      pen.restore();
    };
    return [words(ramp.lowText), { width: RAMP_WIDTH + MARGIN, draw }, words(ramp.highText)];
  }
  const classes = legend.map((slot) => {
    const name = words(data.classes[slot].name, 20);
    const swatch = stamp(data.classes[slot], 5, "transparent", SHARPNESS);
    const draw = (left, middle) => {
      pen.drawImage(swatch, left, middle - 9, 18, 18);
      name.draw(left, middle);
    };
    return { ...name, draw };
  });
  return state.view.map?.ties ? [...classes, words("Stripes: a tied vote")] : classes;
}

/**
 * @param {Entry[]} entries
 * @param {number} width
 * @returns {(Entry & {left: number, line: number})[]} Laid out like words on a page.
 */
function wrapped(entries, width) {
  let [left, line] = [MARGIN, 0];
  return entries.map((entry) => {
    if (left > MARGIN && left + entry.width > width) [left, line] = [MARGIN, line + 1];
    left += entry.width;
    return { ...entry, left: left - entry.width, line };
  });
}

/** @param {DOMRect} size */
async function axesImage({ width, height }) {
  const graph = document.querySelector("#axes .js-plotly-plot");
  const image = new Image();
  image.src = await window.Plotly.toImage(graph, { format: "svg", width, height });
  await image.decode();
  return image;
}

/** @returns {Promise<Blob>} */
export async function stagePicture() {
  const stage = document.getElementById("stage");
  const [outer, inner] = [stage.parentElement, stage].map((part) => part.getBoundingClientRect());
  const style = getComputedStyle(stage);
  const axes = await axesImage(outer);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const small = `13px ${style.fontFamily}`;
  pen.font = small;
  const legend = wrapped(legendEntries(pen), outer.width);
  const legendTop = HEADING + outer.height + LINE / 2;
  const captionMiddle = legendTop + LINE * (1 + (legend.at(-1)?.line ?? -1));
  const { caption } = state.view.data;
  canvas.width = SHARPNESS * outer.width;
  canvas.height = SHARPNESS * (captionMiddle + (caption ? LINE : 0));
  pen.scale(SHARPNESS, SHARPNESS);
  pen.fillStyle = style.getPropertyValue("--paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(axes, 0, HEADING, outer.width, outer.height);
  const corner = [inner.left - outer.left, HEADING + inner.top - outer.top];
  for (const layer of stage.querySelectorAll("canvas")) {
    pen.drawImage(layer, ...corner, inner.width, inner.height);
  }
  const room = outer.width - 2 * MARGIN;
  Object.assign(pen, { font: small, textBaseline: "middle", fillStyle: style.color });
  for (const { draw, left, line } of legend) draw(left, legendTop + line * LINE);
  pen.fillText(caption, MARGIN, captionMiddle, room);
  // With nothing selected, the sentence only invites a click.
  const k = Math.min(state.scene.model.k, state.view.training || Infinity);
  const heading = state.view.evidence ? state.view.verdict : `k = ${k}`;
  Object.assign(pen, { font: `600 18px ${style.fontFamily}`, textAlign: "center" });
  pen.fillText(heading, outer.width / 2, 0.6 * HEADING, room);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
