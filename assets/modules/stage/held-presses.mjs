// Presses on a stage whose data is still on its way. They wait, and take effect when it comes.

import {
  beginGesture,
  endGesture,
  isDataShown,
  setState,
  showNotice,
  state,
  subscribe,
} from "../core/store.mjs";
import { currentFrame, pixelDistance } from "./frame.mjs";

/**
 * @typedef {object} HeldPress
 * @property {object | null} data The scene's data that it is for; null before a link has opened.
 * @property {Tool} tool
 * @property {Changes} choices The brush and the target, as they were at the press.
 * @property {number} reach
 * @property {number[][]} path As shares of the stage's size, which new data can change.
 * @property {HTMLElement[]} dots
 * @property {Drag} [drag] Once it has taken effect, if the pointer is still down.
 */

// Pixels between the dots that show a waiting drag.
const DOT_SPACING = 18;
const SET_ASIDE = "The data changed before your last clicks were used. Undo brings them back.";

/** Undo, or another turn of a lesson's step, can bring back the data of any. @type {HeldPress[]} */
let held = [];
/** @type {HTMLElement} */
let stage;

/** @returns {HeldPress[]} Those for the data that the scene has now. */
export const waitingPresses = () => held.filter(({ data }) => !data || data === state.scene.data);

/** @param {Tool} tool */
function canAct(tool) {
  if (!state.frame || !state.ui.ready) return false;
  if (isDataShown()) return true;
  const { viewport, data, lesson } = state.scene;
  return Boolean(viewport) && (tool.worksWithoutPoints || (data.kind === "drawn" && !lesson));
}

/**
 * Use a tool now, or as soon as that is possible.
 * @param {Tool} tool
 * @param {Pixel} at
 * @param {number} reach
 * @returns {Drag | undefined} Follows the drag.
 */
export function useTool(tool, at, reach) {
  if (!waitingPresses().length && canAct(tool)) return tool.press?.(at, reach);
  if (state.ui.problem || !tool.press) return;
  const { brush, target, ready } = state.ui;
  const data = ready ? state.scene.data : null;
  const choices = { "ui.brush": brush, "ui.target": target };
  /** @type {HeldPress} */
  const press = { data, tool, choices, reach, path: [], dots: [] };
  /** @type {Pixel | undefined} */
  let dotted;
  /** @type {Drag} */
  const follow = (to) => {
    if (press.drag) return press.drag(to);
    const [across, down] = [to.left / stage.clientWidth, to.top / stage.clientHeight];
    press.path.push([across, down]);
    if (dotted && pixelDistance(to, dotted) < DOT_SPACING) return;
    dotted = to;
    const dot = stage.appendChild(document.createElement("i"));
    Object.assign(dot.style, { left: `${100 * across}%`, top: `${100 * down}%` });
    press.dots.push(dot);
  };
  held.push(press);
  follow(at);
  setState({ "ui.canUndo": true, "ui.touched": true });
  return follow;
}

/**
 * @param {HeldPress[]} presses
 * @returns {boolean} Whether there were any.
 */
export function dropPresses(presses) {
  held = held.filter((press) => !presses.includes(press));
  for (const dot of presses.flatMap((press) => press.dots)) dot.remove();
  return presses.length > 0;
}

/** @param {HeldPress} press */
function replay(press) {
  const { width, height } = currentFrame();
  const [at, ...rest] = press.path.map(([x, y]) => ({ left: x * width, top: y * height }));
  setState(press.choices);
  beginGesture();
  press.drag = press.tool.press?.(at, press.reach) ?? (() => {});
  for (const to of rest) press.drag(to);
}

/** @param {HTMLElement} element */
export function startHeldPresses(element) {
  stage = element;
  // They are not in the address yet, so the browser asks before it leaves them behind.
  addEventListener("beforeunload", (event) => waitingPresses().length && event.preventDefault());
  let lastData = state.scene.data;
  subscribe(() => {
    const { scene, ui } = state;
    const isSetAside = lastData !== scene.data && held.some(({ data }) => data === lastData);
    if (isSetAside && !scene.lesson) showNotice(SET_ASIDE);
    lastData = scene.data;
    const waiting = waitingPresses();
    for (const press of held) {
      if (ui.ready) press.data ??= scene.data;
      for (const dot of press.dots) dot.hidden = !waiting.includes(press);
    }
    if (ui.problem) dropPresses(waiting);
    else if (isDataShown() && scene.viewport && state.frame && dropPresses(waiting)) {
      waiting.forEach(replay);
      setState({ "ui.brush": ui.brush, "ui.target": ui.target });
      if (!ui.gesture) endGesture();
    }
  });
}
