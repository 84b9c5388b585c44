// The playground's tools: what each does with a press and its drag, and what it allows.

import { state, trainingPoints } from "../core/store.mjs";
import {
  addPoints,
  addQuery,
  erasePoints,
  movePoint,
  relabelPoints,
  selectPoint,
} from "./actions.mjs";
import { clamp, pixelDistance, toData, toLeft, toTop } from "./frame.mjs";
import { shownQueries } from "./queries.mjs";
import { dragView } from "./slow-screens.mjs";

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
export function targetsAt(pixel, reach, from = pixel) {
  if (!state.frame) return [];
  /** @type {{distance: number, target: Target}[]} */
  const found = [];
  const [right, down] = [pixel.left - from.left, pixel.top - from.top];
  /** @type {(x: number, y: number) => number} */
  const distanceTo = (x, y) => {
    const [left, top] = [toLeft(x) - from.left, toTop(y) - from.top];
    const share = clamp((left * right + top * down) / (right ** 2 + down ** 2 || 1), 0, 1);
    return Math.hypot(left - share * right, top - share * down);
  };
  for (const [query, shown] of shownQueries().entries()) {
    const distance = shown && distanceTo(shown.x, shown.y);
    if (distance !== null && distance <= reach) found.push({ distance, target: { query } });
  }
  const { x, y } = trainingPoints();
  for (const row of x.keys()) {
    const distance = distanceTo(x[row], y[row]);
    if (distance <= reach) found.push({ distance, target: { row } });
  }
  return found.sort((a, b) => a.distance - b.distance).map(({ target }) => target);
}

/**
 * @param {(targets: Target[]) => void} act
 * @returns {Tool} A tool that acts on the marks at the press and all along the drag.
 */
const brushTool = (act) => ({
  cursor: "cell",
  press(from, reach) {
    /** @type {Drag} */
    const brush = (to) => {
      act(targetsAt(to, reach + GRAB_SLACK, from));
      from = to;
    };
    brush(from);
    return brush;
  },
});

/** @type {(from: Pixel) => Drag} */
const pan = (from) => (to) => {
  dragView(from, to);
  from = to;
};

/** @param {Pixel} pixel */
function puff({ left, top }) {
  const drops = Array.from({ length: SPRAY_POINTS }, () => {
    const radius = SPRAY_RADIUS * Math.sqrt(Math.random());
    const angle = 2 * Math.PI * Math.random();
    return toData({ left: left + radius * Math.cos(angle), top: top + radius * Math.sin(angle) });
  });
  addPoints(drops);
}

/** @type {Record<StageToolName, Tool>} */
export const stageTools = {
  classify: {
    letsPageScroll: true,
    worksWithoutPoints: true,
    previews: true,
    deletes: "selected",
    press(at, reach) {
      const old = targetsAt(at, reach).find((target) => "query" in target);
      if (old) selectPoint(old);
      const target = old ?? addQuery(toData(at));
      return target && ((to) => movePoint(target, toData(to)));
    },
  },
  add: { press: (at) => void addPoints([toData(at)]) },
  spray: {
    press(last) {
      puff(last);
      return (to) => {
        if (pixelDistance(to, last) < SPRAY_SPACING) return;
        last = to;
        puff(to);
      };
    },
  },
  move: {
    cursor: "grab",
    dragsByKey: true,
    press(at, reach) {
      const [target] = targetsAt(at, reach + GRAB_SLACK);
      if (!target) return pan(at);
      // Dragging a training point should show what it does to the point being explained.
      const keepsSelection = state.scene.selected?.query != null && state.view.data?.editable;
      if ("query" in target || !keepsSelection) selectPoint(target);
      return (to) => movePoint(target, toData(to));
    },
  },
  relabel: brushTool(relabelPoints),
  erase: brushTool(erasePoints),
  pan: { cursor: "grab", worksWithoutPoints: true, dragsByKey: true, wheelZooms: true, press: pan },
  // For a quiz question or a lesson step that is only to be looked at.
  look: { cursor: "default", letsPageScroll: true, deletes: "nothing" },
};
