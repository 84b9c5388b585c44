// The keyboard: undo anywhere, and a cursor that works the stage as a pointer does.

import { commands } from "../core/controls.mjs";
import { adjust, allowed, beginGesture, endGesture, redo, state } from "../core/store.mjs";
import { erase, select } from "./actions.mjs";
import { center, toData, toLeft, toTop } from "./frame.mjs";
import { useTool } from "./held-presses.mjs";
import { hoverAt, MOUSE_REACH } from "./pointer.mjs";
import { shownQueries } from "./queries.mjs";
import { under } from "./tools.mjs";

const STEP = 12;
const LONG_STEP = 60;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// With these, Enter starts a drag and ends it.
const CARRYING_TOOLS = ["move", "pan", "pen"];
// With these, the points on the stage are the question, and cannot be deleted.
const KEEPING_TOOLS = ["look", "pick", "ask", "pen"];

/** The drag that Enter started. */
let carrying = null;
/** Whether a key has moved or used the cursor since the stage got the focus. */
let aimed = false;

/** @param {KeyboardEvent} event */
export const typing = ({ target }) => target.matches?.("textarea, [type=text], [type=number]");

const cursor = () => state.ui.cursor ?? center();

/** @param {import("./frame.mjs").Pixel} pixel */
function moveCursor({ left, top }) {
  const within = (value, most) => Math.min(most, Math.max(0, value));
  const to = { left: within(left, state.frame.width), top: within(top, state.frame.height) };
  const { x, y } = toData(to);
  aimed = true;
  adjust({ "ui.cursor": to, "ui.cursorPlace": `${x}, ${y}` });
  if (carrying) carrying(to);
  else hoverAt(to);
}

function drop() {
  carrying = null;
  endGesture();
}

function press() {
  if (carrying) return drop();
  aimed = true;
  adjust({ "ui.cursor": cursor() });
  hoverAt(null);
  beginGesture();
  const drag = useTool(state.ui.tool, cursor(), MOUSE_REACH);
  if (CARRYING_TOOLS.includes(state.ui.tool)) carrying = drag;
  else drop();
}

function selectNext() {
  const queries = shownQueries();
  const query = ((state.scene.selected?.query ?? -1) + 1) % queries.length;
  if (!queries[query]) return;
  select({ query });
  moveCursor({ left: toLeft(queries[query].x), top: toTop(queries[query].y) });
}

function remove() {
  if (KEEPING_TOOLS.includes(state.ui.tool)) return;
  const mayErase = (target) => target && (target.query != null || allowed("tools"));
  // The cursor counts only where it was put on purpose, with a tool that works on training points.
  const isAimed = aimed && state.ui.cursor && state.ui.tool !== "classify";
  const beneath = isAimed ? under(state.ui.cursor, STEP) : [];
  erase([...beneath, state.scene.selected].filter(mayErase).slice(0, 1));
}

const STAGE_KEYS = {
  Enter: press,
  " ": press,
  Escape: drop,
  n: selectNext,
  Delete: remove,
  Backspace: remove,
  "+": () => commands.zoomIn(),
  "=": () => commands.zoomIn(),
  "-": () => commands.zoomOut(),
  0: () => commands.fit(),
};

/** @param {HTMLElement} stage */
export function startKeys(stage) {
  stage.addEventListener("keydown", (event) => {
    if (!state.frame || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key].map(
        (way) => way * (event.shiftKey ? LONG_STEP : STEP),
      );
      moveCursor({ left: cursor().left + right, top: cursor().top + down });
    } else if (event.key in STAGE_KEYS) {
      STAGE_KEYS[event.key]();
    } else {
      return;
    }
    event.preventDefault();
  });
  stage.addEventListener("focus", () => {
    aimed = false;
    if (state.frame && stage.matches(":focus-visible")) adjust({ "ui.cursor": center() });
  });
  stage.addEventListener("blur", () => {
    if (carrying) drop();
    adjust({ "ui.cursor": null, "ui.hover": null, "ui.preview": null });
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (typing(event) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : commands.undo)();
  });
}
