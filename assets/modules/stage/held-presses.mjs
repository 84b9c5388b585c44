// Presses on a stage whose data is still on its way. They wait, and take effect when it comes.

import * as store from "../core/store.mjs";
import { tools } from "./tools.mjs";

const { adjust, dataIsShown, state } = store;

/**
 * @typedef {import("./frame.mjs").Pixel} Pixel
 * @typedef {object} HeldPress
 * @property {object | null} data The scene's data that it is for; null before a link has opened.
 * @property {{tool: string, brush: number, target: number}} choices As they were at the press.
 * @property {number} reach
 * @property {number[][]} path As shares of the stage's size, which new data can change.
 * @property {HTMLElement[]} dots
 * @property {(to: Pixel) => void} [drag] Once it has taken effect, if the pointer is still down.
 */

// These need only the stage's units, and not its training points.
const PLACING_TOOLS = ["classify", "ask", "pen", "pan", "look"];
// Pixels between the dots that show a waiting drag.
const DOT_SPACING = 18;
const SET_ASIDE = "Your presses were still waiting for the data before. Undo brings them back.";

/** Undo, or another turn of a lesson's step, can bring back the data of any. @type {HeldPress[]} */
let held = [];
/** @type {HTMLElement} */
let stage;

/** @returns {HeldPress[]} Those for the data that the scene has now. */
export const waitingPresses = () => held.filter(({ data }) => !data || data === state.scene.data);

/** @param {string} tool */
function canAct(tool) {
  if (!state.frame || !state.ui.ready) return false;
  if (dataIsShown()) return true;
  const { viewport, data, lesson } = state.scene;
  return Boolean(viewport) && (PLACING_TOOLS.includes(tool) || (data.kind === "drawn" && !lesson));
}

/**
 * Use a tool now, or as soon as that is possible.
 * @param {string} tool
 * @param {Pixel} at
 * @param {number} reach
 * @returns {((to: Pixel) => void) | void} Follows the drag.
 */
export function useTool(tool, at, reach) {
  if (!waitingPresses().length && canAct(tool)) return tools[tool](at, reach);
  if (state.ui.problem || tool === "look") return;
  const { brush, target, ready } = state.ui;
  const data = ready ? state.scene.data : null;
  const press = { data, choices: { tool, brush, target }, reach, path: [], dots: [] };
  let dotted = null;
  const follow = (to) => {
    if (press.drag) return press.drag(to);
    const [across, down] = [to.left / stage.clientWidth, to.top / stage.clientHeight];
    press.path.push([across, down]);
    if (dotted && Math.hypot(to.left - dotted.left, to.top - dotted.top) < DOT_SPACING) return;
    dotted = to;
    const dot = stage.appendChild(document.createElement("i"));
    Object.assign(dot.style, { left: `${100 * across}%`, top: `${100 * down}%` });
    press.dots.push(dot);
  };
  held.push(press);
  follow(at);
  adjust({ "ui.canUndo": true, "ui.touched": true });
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
  const { tool, brush, target } = press.choices;
  const { width, height } = state.frame;
  const [at, ...rest] = press.path.map(([x, y]) => ({ left: x * width, top: y * height }));
  adjust({ "ui.brush": brush, "ui.target": target });
  store.beginGesture();
  press.drag = tools[tool](at, press.reach) ?? (() => {});
  for (const to of rest) press.drag(to);
}

/** @param {HTMLElement} element */
export function startHeldPresses(element) {
  stage = element;
  // They are not in the address yet, so the browser asks before it leaves them behind.
  addEventListener("beforeunload", (event) => waitingPresses().length && event.preventDefault());
  let lastData = state.scene.data;
  store.subscribe(() => {
    const { scene, ui } = state;
    const isSetAside = lastData !== scene.data && held.some(({ data }) => data === lastData);
    if (isSetAside && !scene.lesson) store.tell(SET_ASIDE);
    lastData = scene.data;
    const waiting = waitingPresses();
    for (const press of held) {
      if (ui.ready) press.data ??= scene.data;
      for (const dot of press.dots) dot.hidden = !waiting.includes(press);
    }
    if (ui.problem) dropPresses(waiting);
    else if (dataIsShown() && scene.viewport && state.frame && dropPresses(waiting)) {
      waiting.forEach(replay);
      adjust({ "ui.brush": ui.brush, "ui.target": ui.target });
      if (!ui.gesture) store.endGesture();
    }
  });
}
