// What each tool does with a press and the drag that follows it.

import { state, trainingPoints } from "../core/store.mjs";
import { addPoints, addQuery, erase, move, relabel, select } from "./actions.mjs";
import { moveView, toData, toLeft, toTop } from "./frame.mjs";
import { shownQueries } from "./queries.mjs";

/**
 * @typedef {import("./frame.mjs").Pixel} Pixel
 * @typedef {import("./actions.mjs").Target} Target
 * @typedef {(press: Pixel, reach: number) => ((to: Pixel) => void) | void} Tool
 */

const SPRAY_RADIUS = 32;
const SPRAY_POINTS = 3;
// Pixels between puffs, so that a stroke's density does not depend on the mouse.
const SPRAY_SPACING = 10;
const GRAB_SLACK = 6;

/**
 * @param {Pixel} pixel
 * @param {number} reach In pixels.
 * @param {Pixel} from Where the pointer was before, since a quick hand jumps over marks.
 * @returns {Target[]} The marks under the pointer's way, closest first.
 */
export function under(pixel, reach, from = pixel) {
  if (!state.frame) return [];
  const found = [];
  const [right, down] = [pixel.left - from.left, pixel.top - from.top];
  const consider = (x, y, kind, index) => {
    const [left, top] = [toLeft(x) - from.left, toTop(y) - from.top];
    const along = (left * right + top * down) / (right ** 2 + down ** 2 || 1);
    const share = Math.min(1, Math.max(0, along));
    const gap = Math.hypot(left - share * right, top - share * down);
    if (gap <= reach) found.push({ gap, target: { [kind]: index } });
  };
  for (const [i, query] of shownQueries().entries()) {
    if (query) consider(query.x, query.y, "query", i);
  }
  const points = trainingPoints() ?? { x: [] };
  for (const [i, x] of points.x.entries()) consider(x, points.y[i], "row", i);
  return found.sort((a, b) => a.gap - b.gap).map(({ target }) => target);
}

/**
 * @param {(targets: Target[]) => void} act
 * @returns {Tool} A tool that acts on the marks at the press and all along the drag.
 */
const brushing = (act) => (press, reach) => {
  let from = press;
  const brush = (to) => {
    act(under(to, reach + GRAB_SLACK, from));
    from = to;
  };
  brush(press);
  return brush;
};

/** @type {Tool} */
function pan(press) {
  let from = press;
  return (to) => {
    moveView(from, to);
    from = to;
  };
}

/** @param {Pixel} pixel */
function puff({ left, top }) {
  const drops = Array.from({ length: SPRAY_POINTS }, () => {
    const radius = SPRAY_RADIUS * Math.sqrt(Math.random());
    const angle = 2 * Math.PI * Math.random();
    return toData({ left: left + radius * Math.cos(angle), top: top + radius * Math.sin(angle) });
  });
  addPoints(drops);
}

/** By `ui.tool`. Other modules add theirs. @type {Record<string, Tool>} */
export const tools = {
  classify(press, reach) {
    const old = under(press, reach).find((target) => "query" in target);
    if (old) select(old);
    const target = old ?? addQuery(toData(press));
    return target && ((to) => move(target, toData(to)));
  },
  add: (press) => addPoints([toData(press)]),
  spray(press) {
    let last = press;
    puff(press);
    return (to) => {
      if (Math.hypot(to.left - last.left, to.top - last.top) < SPRAY_SPACING) return;
      last = to;
      puff(to);
    };
  },
  move(press, reach) {
    const [target] = under(press, reach + GRAB_SLACK);
    if (!target) return pan(press, reach);
    // Dragging a training point should show what it does to the point being explained.
    if ("query" in target || state.scene.selected?.query == null || !state.view.data.editable) {
      select(target);
    }
    return (to) => move(target, toData(to));
  },
  relabel: brushing(relabel),
  erase: brushing(erase),
  pan,
  look() {}, // for a quiz question or a lesson step that is only to be looked at
};
