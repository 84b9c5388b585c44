// The stage as one PNG: its sentence, axes, canvases, legend and caption.

import { byId, findAll, required } from "../core/dom.mjs";
import { state } from "../core/store.mjs";
import { glyphImage } from "../stage/glyphs.mjs";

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
 * @param {CanvasRenderingContext2D} context
 * @param {StageData} data
 * @returns {Entry[]}
 */
function legendEntries(context, data) {
  const { legend, ramp } = state.view;
  /** @type {(text: string, indent?: number) => Entry} */
  const words = (text, indent = 0) => ({
    width: indent + context.measureText(text).width + MARGIN,
    draw: (left, middle) => context.fillText(text, left + indent, middle),
  });
  if (ramp && !data.curve) {
    const step = RAMP_WIDTH / data.shades.length;
    /** @type {Entry["draw"]} */
    const draw = (left, middle) => {
      context.save();
      for (const [i, { color }] of data.shades.entries()) {
        context.fillStyle = color;
        context.fillRect(left + i * step, middle - 5, step, 10);
      }
      context.restore();
    };
    return [words(ramp.lowText), { width: RAMP_WIDTH + MARGIN, draw }, words(ramp.highText)];
  }
  const classes = legend.map((label) => {
    const name = words(data.classes[label].name, 20);
    const glyph = glyphImage(data.classes[label], 5, "transparent", SHARPNESS);
    /** @type {Entry["draw"]} */
    const draw = (left, middle) => {
      context.drawImage(glyph, left, middle - 9, 18, 18);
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
  const graph = findAll("#axes .js-plotly-plot")[0];
  const image = new Image();
  image.src = await window.Plotly.toImage(graph, { format: "svg", width, height });
  await image.decode();
  return image;
}

/** @returns {Promise<Blob>} */
export async function stagePicture() {
  const stage = byId("stage");
  const [outer, inner] = [required(stage.parentElement), stage].map((part) =>
    part.getBoundingClientRect(),
  );
  const style = getComputedStyle(stage);
  const axes = await axesImage(outer);
  const canvas = document.createElement("canvas");
  const context = required(canvas.getContext("2d"));
  const data = required(state.view.data);
  const { caption } = data;
  const small = `13px ${style.fontFamily}`;
  context.font = small;
  const legend = wrapped(legendEntries(context, data), outer.width);
  const legendTop = HEADING + outer.height + LINE / 2;
  const captionMiddle = legendTop + LINE * (1 + (legend.at(-1)?.line ?? -1));
  canvas.width = SHARPNESS * outer.width;
  canvas.height = SHARPNESS * (captionMiddle + (caption ? LINE : 0));
  context.scale(SHARPNESS, SHARPNESS);
  context.fillStyle = style.getPropertyValue("--paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(axes, 0, HEADING, outer.width, outer.height);
  const [left, top] = [inner.left - outer.left, HEADING + inner.top - outer.top];
  for (const layer of stage.querySelectorAll("canvas")) {
    context.drawImage(layer, left, top, inner.width, inner.height);
  }
  const room = outer.width - 2 * MARGIN;
  Object.assign(context, { font: small, textBaseline: "middle", fillStyle: style.color });
  for (const { draw, left, line } of legend) draw(left, legendTop + line * LINE);
  context.fillText(caption, MARGIN, captionMiddle, room);
  // With nothing selected, the sentence only invites a click.
  const k = Math.min(state.scene.model.k, state.view.training || Infinity);
  const heading = (state.view.evidence && state.view.verdict) || `k = ${k}`;
  Object.assign(context, { font: `600 18px ${style.fontFamily}`, textAlign: "center" });
  context.fillText(heading, outer.width / 2, 0.6 * HEADING, room);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(required(blob))));
}
