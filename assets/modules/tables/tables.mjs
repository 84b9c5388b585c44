// Tables: the preview of one that is being opened, and the commands of one that is open.

import { dialogById, findAll, required } from "../core/dom.mjs";
import { loadFile, storeFile } from "../core/files.mjs";
import { askServer, keepCurrent } from "../core/server.mjs";
import {
  changeDetector,
  notify,
  setState,
  setWithUndo,
  showNotice,
  state,
  subscribe,
} from "../core/store.mjs";
import { stageCommands } from "../stage/commands.mjs";
import { shownEvidence } from "../stage/queries.mjs";

const CLEARED =
  "The clicked points no longer fit the picture, so they were removed. Undo brings them back.";
const NOT_KEPT = "This browser could not store the file: after a reload, open it again.";
const CLOSED = { "ui.opening": null, "ui.draft": null, "ui.previewed": false, "ui.canOpen": false };

/** The last preview: the draft that it shows, and the changes that open it. @type {TablePreview | undefined} */
let previewed;
/** Open was pressed, and waits for the preview to catch up with the last tick. */
let openWhenReady = false;

async function updatePreview() {
  const { draft } = state.ui;
  if (!draft || draft === previewed?.draft) return;
  const reply = await askServer(draft.role ? "second-table" : "table", {
    scene: state.scene,
    draft,
  });
  if (state.ui.draft !== draft) return;
  previewed = reply;
  window.dash_clientside.set_props("table-preview", { nodes: reply.nodes });
  setState({ "ui.draft": reply.draft, "ui.previewed": true, "ui.canOpen": Boolean(reply.changes) });
}

/** Beside the stage, a chosen row's neighbors are listed below the drawer that it was chosen in. */
function followChosenRow() {
  const [side, chosen] = [findAll(".side")[0], changeDetector()];
  subscribe(() => {
    const { tested, new: unlabelled } = state.scene.selected ?? {};
    const row = shownEvidence() ? (tested ?? unlabelled) : null;
    if (chosen(row) && row) requestAnimationFrame(() => side.scrollTo({ top: side.scrollHeight }));
  });
}

/** @param {Changes} changes */
async function openTable(changes) {
  const [before, { file, name, role }] = [state.scene, required(state.ui.draft)];
  setWithUndo({ ...changes, ...CLOSED });
  // Closing the dialog first scrolls back to the button that opened it.
  if (!role) requestAnimationFrame(stageCommands.showStage);
  for (const box of findAll(".paste")) Object.assign(box, { value: "" });
  const sameTable = file ? file.hash === before.data.file?.hash : name === before.data.name;
  if (sameTable && state.scene.queries.length < before.queries.length) showNotice(CLEARED);
  const content = file && (await loadFile(file.hash));
  if (content && !(await storeFile(file.hash, content))) showNotice(NOT_KEPT);
}

function startPreview() {
  const dialog = dialogById("table-dialog");
  dialog.addEventListener("cancel", () => setState(CLOSED));
  keepCurrent({
    inputs: () => (state.ui.draft ? [state.ui.draft] : null),
    update: updatePreview,
    refused(sentence) {
      setState(CLOSED);
      showNotice(sentence);
    },
  });
  subscribe(() => {
    const { opening, draft } = state.ui;
    const current = Boolean(draft) && draft === previewed?.draft;
    dialog.setAttribute("aria-busy", String(Boolean(opening) && !current));
    if (dialog.open !== Boolean(opening)) dialog[opening ? "showModal" : "close"]();
    if (openWhenReady && current && previewed?.changes) openTable(previewed.changes);
    if (current || !opening) openWhenReady = false;
  });
}

/** @satisfies {Commands} */
export const tableCommands = {
  dropDraft: () => setState(CLOSED),
  openDraft() {
    openWhenReady = true;
    notify();
  },
  /** A typed query keeps its meaning in any picture, but a click is only a place on this one. */
  newPicture() {
    const { queries, selected } = state.scene;
    const typed = queries.filter((query) => query.values);
    const query = typed.indexOf(queries[selected?.query ?? -1]);
    const follows = query < 0 ? null : { query };
    setState({
      queries: typed,
      viewport: null,
      selected: selected?.query == null ? selected : follows,
    });
    if (typed.length < queries.length) showNotice(CLEARED);
  },
  /** The button has made the stage a drawn one, and the view still shows the table. */
  copyPoints() {
    const { scene, view } = state;
    const placed = scene.queries.map((query, i) => (query.values && view.answers[i]) || query);
    const queries = placed.map(({ x, y }) => ({ x, y }));
    setState({
      points: required(view.data).points,
      queries,
      "ui.drawer": "tools",
      "ui.tool": "move",
    });
  },
};

export function startTables() {
  document.addEventListener("tree-drawn", notify);
  followChosenRow();
  subscribe(() => {
    const [table, { drawer }] = [state.scene.data.kind === "table", state.ui];
    if (drawer === "predict" && !table) setState({ "ui.drawer": null });
    document.body.classList.toggle("with-table", table);
    const wide = drawer === "evaluate" || (table && ["data", "predict"].includes(drawer ?? ""));
    document.body.classList.toggle("wide-side", wide);
  });
  startPreview();
}
