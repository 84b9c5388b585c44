// Between pixels on the stage and data units, and the zooming and panning that change it.

import { required } from "../core/dom.mjs";
import { changeDetector, notify, pageData, setState, state, subscribe } from "../core/store.mjs";

// A narrower view would show the steps between floating-point numbers.
const NARROWEST = 1e-11;

/** Use this only once there is a frame, as there is for anything that is painted or pressed. */
export const currentFrame = () => required(state.frame);

/** @type {(a: Pixel, b: Pixel) => number} */
export const pixelDistance = (a, b) => Math.hypot(a.left - b.left, a.top - b.top);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {number[]} range */
const span = ([low, high]) => high - low;

/**
 * @param {number[]} range
 * @param {number} factor
 * @param {number} about
 */
const stretched = (range, factor, about = (range[0] + range[1]) / 2) =>
  range.map((end) => about + (end - about) * factor);

/**
 * The whole viewport stays in view; equal axes widen whichever side has room to spare.
 * @param {number} width
 * @param {number} height
 * @param {Box} viewport
 * @param {boolean} equalAxes
 * @returns {Frame}
 */
export function frameOfSize(
  width,
  height,
  viewport = required(state.scene.viewport),
  equalAxes = required(state.view.data).equalAxes,
) {
  const spare = equalAxes ? (span(viewport.y) / height) * (width / span(viewport.x)) : 1;
  const x = stretched(viewport.x, Math.max(spare, 1));
  const y = stretched(viewport.y, Math.max(1 / spare, 1));
  return { x, y, width, height };
}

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
    state.frame = frameOfSize(width, height);
  });
}

/** @type {(x: number, frame?: Frame) => number} */
export const toLeft = (x, frame = currentFrame()) =>
  ((x - frame.x[0]) / span(frame.x)) * frame.width;

/** @type {(y: number, frame?: Frame) => number} */
export const toTop = (y, frame = currentFrame()) =>
  ((frame.y[1] - y) / span(frame.y)) * frame.height;

/**
 * @param {Pixel} pixel
 * @returns {Point} With only the digits that the pixel can tell, which keeps links short.
 */
export function toData({ left, top }) {
  const { x, y, width, height } = currentFrame();
  /** @type {(value: number, step: number) => number} */
  const rounded = (value, step) =>
    Number(value.toFixed(clamp(Math.ceil(-Math.log10(step / 2)), 0, 100)));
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
  const { x, y, width, height } = currentFrame();
  /** @type {(range: number[], held: number, dropped: number) => number[]} */
  const moved = (range, held, dropped) => {
    const low = range[0] + span(range) * (held - dropped / zoom);
    return [low, low + span(range) / zoom];
  };
  const viewport = {
    x: moved(x, from.left / width, to.left / width),
    y: moved(y, 1 - from.top / height, 1 - to.top / height),
  };
  /** @param {number[]} range */
  const usable = (range) => {
    const size = Math.max(...range.map(Math.abs));
    return span(range) > NARROWEST * Math.max(size, NARROWEST) && size < pageData.limits.coordinate;
  };
  if (usable(viewport.x) && usable(viewport.y)) setState({ viewport, "ui.touched": true });
}

/** @returns {Pixel} */
export const stageCenter = () => ({
  left: currentFrame().width / 2,
  top: currentFrame().height / 2,
});

/** @param {number} zoom */
export function zoomBy(zoom) {
  if (state.frame) moveView(stageCenter(), stageCenter(), zoom);
}
