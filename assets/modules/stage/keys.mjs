// The keyboard: undo anywhere, and a cursor that works the stage as a pointer does.

import { isTyping } from "../core/dom.mjs";
import { beginGesture, endGesture, isOffered, redo, setState, state } from "../core/store.mjs";
import { erasePoints, selectPoint } from "./actions.mjs";
import { stageCommands } from "./commands.mjs";
import { clamp, currentFrame, stageCenter, toData, toLeft, toTop } from "./frame.mjs";
import { useTool } from "./held-presses.mjs";
import { hoverAt, MOUSE_REACH } from "./pointer.mjs";
import { shownQueries } from "./queries.mjs";
import { targetsAt } from "./tools.mjs";

const STEP = 12;
const LONG_STEP = 60;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The drag that Enter started. @type {Drag | undefined} */
let keyDrag;
/** Whether a key has moved or used the cursor since the stage got the focus. */
let aimed = false;

const cursor = () => state.ui.cursor ?? stageCenter();

/**
 * @param {Tool} tool
 * @param {Pixel} pixel
 */
function moveCursor(tool, { left, top }) {
  const { width, height } = currentFrame();
  const to = { left: clamp(left, 0, width), top: clamp(top, 0, height) };
  const { x, y } = toData(to);
  aimed = true;
  setState({ "ui.cursor": to, "ui.cursorPlace": `${x}, ${y}` });
  if (keyDrag) keyDrag(to);
  else hoverAt(to, tool);
}

function drop() {
  keyDrag = undefined;
  endGesture();
}

/** @param {Tool} tool */
function press(tool) {
  if (keyDrag) return drop();
  aimed = true;
  setState({ "ui.cursor": cursor() });
  hoverAt(null, tool);
  beginGesture();
  const drag = useTool(tool, cursor(), MOUSE_REACH);
  if (tool.dragsByKey) keyDrag = drag;
  else drop();
}

/** @param {Tool} tool */
function selectNext(tool) {
  const queries = shownQueries();
  const query = ((state.scene.selected?.query ?? -1) + 1) % queries.length;
  const shown = queries[query];
  if (!shown) return;
  selectPoint({ query });
  moveCursor(tool, { left: toLeft(shown.x), top: toTop(shown.y) });
}

/** @param {Tool} tool */
function remove(tool) {
  if (tool.deletes === "nothing") return;
  const { scene, ui } = state;
  // The cursor counts only where it was put on purpose.
  const beneath = aimed && ui.cursor && !tool.deletes ? targetsAt(ui.cursor, STEP) : [];
  const targets = scene.selected ? [...beneath, scene.selected] : beneath;
  erasePoints(targets.filter(({ query }) => query != null || isOffered("tools")).slice(0, 1));
}

/** @type {Record<string, (tool: Tool) => void>} */
const STAGE_KEYS = {
  Enter: press,
  " ": press,
  Escape: drop,
  n: selectNext,
  Delete: remove,
  Backspace: remove,
  "+": stageCommands.zoomIn,
  "=": stageCommands.zoomIn,
  "-": stageCommands.zoomOut,
  0: stageCommands.fit,
};

/**
 * @param {HTMLElement} stage
 * @param {Tools} tools
 */
export function startKeys(stage, tools) {
  stage.addEventListener("keydown", (event) => {
    if (!state.frame || event.ctrlKey || event.metaKey || event.altKey) return;
    const tool = tools[state.ui.tool];
    if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key].map(
        (way) => way * (event.shiftKey ? LONG_STEP : STEP),
      );
      moveCursor(tool, { left: cursor().left + right, top: cursor().top + down });
    } else if (event.key in STAGE_KEYS) {
      STAGE_KEYS[event.key](tool);
    } else {
      return;
    }
    event.preventDefault();
  });
  stage.addEventListener("focus", () => {
    aimed = false;
    if (state.frame && stage.matches(":focus-visible")) setState({ "ui.cursor": stageCenter() });
  });
  stage.addEventListener("blur", () => {
    if (keyDrag) drop();
    setState({ "ui.cursor": null, "ui.hover": null, "ui.preview": null });
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (isTyping(event) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y"))
      return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : stageCommands.undo)();
  });
}
