// Between pixels on the stage and data units, and the zooming and panning that change it.

import { adjust, changeDetector, notify, start, state, subscribe } from "../core/store.mjs";

/** @typedef {import("../core/store.mjs").Point} Point */
/** @typedef {{left: number, top: number}} Pixel */

// A narrower view would show the gaps between floating-point numbers.
const NARROWEST = 1e-11;

/** @param {number[]} range */
const span = ([low, high]) => high - low;

/**
 * @param {number[]} range
 * @param {number} factor
 * @param {number} about
 */
const stretched = (range, factor, about = (range[0] + range[1]) / 2) =>
  range.map((end) => about + (end - about) * factor);

/** @param {HTMLElement} stage */
export function startFrame(stage) {
  let { clientWidth: width, clientHeight: height } = stage;
  new ResizeObserver(() => {
    ({ clientWidth: width, clientHeight: height } = stage);
    notify();
  }).observe(stage);

  const changed = changeDetector();
  subscribe(() => {
    const { viewport } = state.scene;
    const { data } = state.view;
    if (!viewport || !data || width < 2 || height < 2) return;
    if (!changed(viewport, data.equalAxes, width, height)) return;
    // The whole viewport stays in view; equal axes widen whichever side has room to spare.
    const spare = data.equalAxes ? (span(viewport.y) / height) * (width / span(viewport.x)) : 1;
    const x = stretched(viewport.x, Math.max(spare, 1));
    const y = stretched(viewport.y, Math.max(1 / spare, 1));
    state.frame = { x, y, width, height };
  });
}

/** @param {number} x */
export const toLeft = (x) => ((x - state.frame.x[0]) / span(state.frame.x)) * state.frame.width;

/** @param {number} y */
export const toTop = (y) => ((state.frame.y[1] - y) / span(state.frame.y)) * state.frame.height;

/**
 * @param {Pixel} pixel
 * @returns {Point} With only the digits that the pixel can tell, which keeps links short.
 */
export function toData({ left, top }) {
  const { x, y, width, height } = state.frame;
  const rounded = (value, step) =>
    Number(value.toFixed(Math.min(100, Math.max(0, Math.ceil(-Math.log10(step / 2))))));
  return {
    x: rounded(x[0] + (left / width) * span(x), span(x) / width),
    y: rounded(y[1] - (top / height) * span(y), span(y) / height),
  };
}

/**
 * Carry what is under `from` to `to`, and magnify around it.
 * @param {Pixel} from
 * @param {Pixel} to
 * @param {number} zoom
 */
export function moveView(from, to, zoom = 1) {
  const { x, y, width, height } = state.frame;
  const moved = (range, held, dropped) => {
    const low = range[0] + span(range) * (held - dropped / zoom);
    return [low, low + span(range) / zoom];
  };
  const viewport = {
    x: moved(x, from.left / width, to.left / width),
    y: moved(y, 1 - from.top / height, 1 - to.top / height),
  };
  const usable = (range) => {
    const size = Math.max(...range.map(Math.abs));
    return span(range) > NARROWEST * Math.max(size, NARROWEST) && size < start.limits.coordinate;
  };
  if (usable(viewport.x) && usable(viewport.y)) adjust({ viewport, "ui.touched": true });
}

/** @returns {Pixel} */
export const center = () => ({ left: state.frame.width / 2, top: state.frame.height / 2 });

/** @param {number} zoom */
export function zoomBy(zoom) {
  if (state.frame) moveView(center(), center(), zoom);
}
