// What a press on a lesson's stage can do, besides the playground's tools: ask, pick and draw.

import { required } from "../core/dom.mjs";
import {
  changeDetector,
  pageData,
  setWithUndo,
  showNotice,
  state,
  subscribe,
} from "../core/store.mjs";
import { selectPoint } from "../stage/actions.mjs";
import { pixelDistance, toData } from "../stage/frame.mjs";
import { targetsAt } from "../stage/tools.mjs";
import { placeOf } from "./addresses.mjs";
import { firstSlider } from "./sliders.mjs";

const PAST_ANY_END = 1e6;
const PEN_WIDTH = 18;
// Pixels between the points that are kept, so that links stay short.
const SPACING = 6;

/** The one query follows the pointer. @type {(press: Pixel) => Drag | undefined} */
function ask(press) {
  // A search that had finished is shown finished, however many moves the next one takes.
  const moves = firstSlider();
  if (moves && moves.value === moves.max)
    setWithUndo({ [required(moves.dataset.slides)]: PAST_ANY_END });
  /** @type {Drag} */
  const place = (at) => setWithUndo({ queries: [toData(at)], selected: { query: 0 } });
  place(press);
  return place;
}

/** Selects the closest training point. @type {(press: Pixel) => Drag | undefined} */
function pick(press) {
  /** @type {Drag} */
  const choose = (at) => {
    const target = targetsAt(at, Infinity).find((mark) => "row" in mark);
    if (target && target.row !== state.scene.selected?.row) selectPoint(target);
  };
  choose(press);
  return choose;
}

/** Strokes are kept in the scene. @type {(press: Pixel) => Drag | undefined} */
function pen(press) {
  const [earlier, limits] = [placeOf(state.scene).strokes, pageData.limits];
  if (earlier.length >= limits.strokes)
    return void showNotice("The drawing is too long: clear it first.");
  /** @type {number[][]} */
  let stroke = [];
  /** @type {Pixel | undefined} */
  let last;
  /** @type {Drag} */
  const extend = (to) => {
    const near = last && pixelDistance(to, last) < SPACING;
    if (near || stroke.length >= limits.strokePoints) return;
    const { x, y } = toData(to);
    [stroke, last] = [[...stroke, [x, y]], to];
    setWithUndo({ "lesson.strokes": [...earlier, stroke] });
  };
  extend(press);
  return extend;
}

/**
 * @param {Scene} scene
 * @returns {Mark} What the pen has drawn.
 */
export function inkMark({ lesson }) {
  // The first point twice, so that a tap leaves a dot.
  const along = (/** @type {number} */ axis) =>
    (lesson?.strokes ?? []).flatMap((stroke) => [
      ...[stroke[0], ...stroke].map((at) => at[axis]),
      null,
    ]);
  return { type: "path", x: along(0), y: along(1), color: "ink", width: PEN_WIDTH, fill: 0 };
}

/** Painted at once, without waiting for the server. */
export function startInk() {
  const changed = changeDetector();
  subscribe(() => {
    if (changed(state.scene.lesson?.strokes))
      state.marks = { ...state.marks, pen: [inkMark(state.scene)] };
  });
}

// The points of these steps are the question, so none can be deleted.
/** @type {Record<LessonToolName, Tool>} */
export const lessonTools = {
  ask: { press: ask, deletes: "nothing", letsPageScroll: true, worksWithoutPoints: true },
  pick: { press: pick, deletes: "nothing", letsPageScroll: true, cursor: "pointer" },
  pen: { press: pen, deletes: "nothing", dragsByKey: true, worksWithoutPoints: true },
};
