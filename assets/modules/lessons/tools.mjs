// What a press on a lesson's stage can do, besides the playground's tools: ask, pick and draw.

import { changeDetector, edit, start, state, subscribe, tell } from "../core/store.mjs";
import { select } from "../stage/actions.mjs";
import { toData } from "../stage/frame.mjs";
import { tools, under } from "../stage/tools.mjs";
import { firstSlider } from "./sliders.mjs";

const PAST_ANY_END = 1e6;
const PEN_WIDTH = 18;
// Pixels between the points that are kept, so that links stay short.
const SPACING = 6;

/** The scene's one query goes wherever the pointer does. @type {import("../stage/tools.mjs").Tool} */
function ask(press) {
  // A search that had finished is shown finished, however many moves the next one takes.
  const moves = firstSlider();
  if (moves && moves.value === moves.max) edit({ [moves.dataset.slides]: PAST_ANY_END });
  const place = (at) => edit({ queries: [toData(at)], selected: { query: 0 } });
  place(press);
  return place;
}

/** Selects the training point that is closest to the pointer. @type {import("../stage/tools.mjs").Tool} */
function pick(press) {
  const choose = (at) => {
    const target = under(at, Infinity).find((mark) => "row" in mark);
    if (target && target.row !== state.scene.selected?.row) select(target);
  };
  choose(press);
  return choose;
}

/** Strokes are kept in the scene. @type {import("../stage/tools.mjs").Tool} */
function pen(press) {
  const earlier = state.scene.lesson.strokes;
  if (earlier.length >= start.pen.strokes) return tell("That is a lot of ink: clear it first.");
  let [stroke, last] = [[], null];
  const reach = (to) => {
    const near = last && Math.hypot(to.left - last.left, to.top - last.top) < SPACING;
    if (near || stroke.length >= start.pen.points) return;
    const { x, y } = toData(to);
    [stroke, last] = [[...stroke, [x, y]], to];
    edit({ "lesson.strokes": [...earlier, stroke] });
  };
  reach(press);
  return reach;
}

/** Painted at once, without waiting for the server. */
function showInk() {
  const changed = changeDetector();
  subscribe(() => {
    const strokes = state.scene.lesson?.strokes;
    if (!changed(strokes)) return;
    // The first point twice, so that a tap leaves a dot.
    const along = (axis) =>
      (strokes ?? []).flatMap((stroke) => [...[stroke[0], ...stroke].map((at) => at[axis]), null]);
    const ink = { type: "path", x: along(0), y: along(1), color: "ink", width: PEN_WIDTH, fill: 0 };
    state.marks = { ...state.marks, pen: [ink] };
  });
}

export function startLessonTools() {
  Object.assign(tools, { ask, pick, pen });
  showInk();
}
