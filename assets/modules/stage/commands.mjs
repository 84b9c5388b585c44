// What the stage's buttons and keys do.

import { fieldValue } from "../core/controls.mjs";
import { byId, findAll, required } from "../core/dom.mjs";
import { NO_POINTS, redo, setState, setWithUndo, state, stepOf, undo } from "../core/store.mjs";
import { addQuery } from "./actions.mjs";
import { zoomBy } from "./frame.mjs";
import { dropPresses, waitingPresses } from "./held-presses.mjs";

const ZOOM_STEP = 1.5;

/** @satisfies {Commands} */
export const stageCommands = {
  undo: () => dropPresses(waitingPresses().slice(-1)) || undo(),
  redo,
  zoomIn: () => zoomBy(ZOOM_STEP),
  zoomOut: () => zoomBy(1 / ZOOM_STEP),
  // A lesson's picture may be all marks, with no points to fit.
  fit: () => setState({ viewport: stepOf(state.scene)?.scene.viewport ?? null }),
  toTop: () => scrollTo(0, 0),
  /** On a phone the stage is a screen above the drawer that has just changed it. */
  showStage() {
    if (byId("verdict").getBoundingClientRect().top < 0) scrollTo(0, 0);
  },
  clearPoints() {
    dropPresses(waitingPresses());
    if (state.scene.data.kind === "table") return;
    setWithUndo({ points: NO_POINTS, queries: [], selected: null });
  },
  /** With `join` switched on, the points are answered again in turn; switched off, all at once. */
  join: () =>
    setState({ queries: state.scene.queries.map((query) => ({ ...query, label: null })) }),
  resample: () => setWithUndo({ "data.seed": required(state.scene.data.seed) + 1, points: null }),
  typedQuery(form) {
    /** @type {HTMLInputElement[]} */
    const fields = findAll(":is(input, select):enabled", form);
    const values = fields.map(fieldValue);
    addQuery(required(state.view.data).editable ? { x: values[0], y: values[1] ?? 0 } : { values });
  },
};
