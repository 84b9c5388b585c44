// Tables: the preview of one that is being opened, and the commands of one that is open.

import { commands } from "../core/controls.mjs";
import { keepFile, recallFile } from "../core/files.mjs";
import { ask, keepCurrent } from "../core/server.mjs";
import {
  adjust,
  allowed,
  changeDetector,
  edit,
  notify,
  state,
  subscribe,
  tell,
} from "../core/store.mjs";
import { startDownloads } from "../sharing/downloads.mjs";
import { select } from "../stage/actions.mjs";
import { shownEvidence } from "../stage/queries.mjs";
import { startOpening } from "./opening.mjs";

const CLEARED =
  "Clicked points would mean something else now, so they were cleared. Undo has them.";
const NOT_KEPT = "This browser could not store the file: after a reload, open it again.";
const TAP_SLACK = 8;
const CLOSED = { "ui.opening": null, "ui.draft": null, "ui.previewed": false, "ui.canOpen": false };

/** The last preview: the draft that it shows, and the changes that open it. */
let previewed = {};
/** Open was pressed, and waits for the preview to catch up with the last tick. */
let wanted = false;

async function updatePreview() {
  const { draft } = state.ui;
  if (draft === previewed.draft) return;
  const reply = await ask(draft.role ? "second-table" : "table", { scene: state.scene, draft });
  if (state.ui.draft !== draft) return;
  previewed = reply;
  window.dash_clientside.set_props("table-preview", { nodes: reply.nodes });
  adjust({ "ui.draft": reply.draft, "ui.previewed": true, "ui.canOpen": Boolean(reply.changes) });
}

/** On a phone the stage is a screen above the drawer that has just changed it. */
function showStage() {
  if (document.getElementById("verdict").getBoundingClientRect().top < 0) commands.toTop();
}

/** Beside the stage, a chosen row's neighbors are listed below the drawer that it was chosen in. */
function followChosenRow() {
  const [side, chosen] = [document.querySelector(".side"), changeDetector()];
  subscribe(() => {
    const { tested, new: unlabelled } = state.scene.selected ?? {};
    const row = shownEvidence() ? (tested ?? unlabelled) : null;
    if (chosen(row) && row) requestAnimationFrame(() => side.scrollTo({ top: side.scrollHeight }));
  });
}

/** A count was chosen in the matrix, whose list of rows may come below the window's edge. */
function showRows() {
  const list = document.getElementById("scored-rows");
  const observer = new MutationObserver(() => {
    observer.disconnect();
    list.scrollIntoView({ block: "nearest" });
  });
  observer.observe(list, { childList: true, subtree: true });
}

/** @param {import("../core/store.mjs").Changes} changes */
async function openTable(changes) {
  const [before, { file, name, role }] = [state.scene, state.ui.draft];
  edit({ ...changes, ...CLOSED });
  // Closing the dialog first scrolls back to the button that opened it.
  if (!role) requestAnimationFrame(showStage);
  for (const box of document.querySelectorAll(".paste")) box.value = "";
  const sameTable = file ? file.hash === before.data.file?.hash : name === before.data.name;
  if (sameTable && state.scene.queries.length < before.queries.length) tell(CLEARED);
  const content = file && (await recallFile(file.hash));
  if (content && !(await keepFile(file.hash, content))) tell(NOT_KEPT);
}

function startPreview() {
  const dialog = document.getElementById("table-dialog");
  dialog.addEventListener("cancel", () => adjust(CLOSED));
  keepCurrent({
    inputs: () => (state.ui.draft ? [state.ui.draft] : null),
    update: updatePreview,
    refused(sentence) {
      adjust(CLOSED);
      tell(sentence);
    },
  });
  subscribe(() => {
    const { opening, draft } = state.ui;
    const current = Boolean(draft) && draft === previewed.draft;
    dialog.setAttribute("aria-busy", String(Boolean(opening) && !current));
    if (dialog.open !== Boolean(opening)) dialog[opening ? "showModal" : "close"]();
    if (wanted && current && previewed.changes) openTable(previewed.changes);
    if (current || !opening) wanted = false;
  });
}

/** Plotly reports a click where it last hovered, which a quick hand has already left. */
function startErrorChart() {
  let press;
  const pressed = ({ target, clientX, clientY }) => {
    const graph = target.closest?.("#error-chart .js-plotly-plot");
    press = graph && target.matches(".nsewdrag") && { graph, area: target, clientX, clientY };
  };
  const released = ({ clientX, clientY }) => {
    if (!press || !allowed("k")) return;
    if (Math.hypot(clientX - press.clientX, clientY - press.clientY) > TAP_SLACK) return;
    const { left, width } = press.area.getBoundingClientRect();
    const beyond = press.graph.layout.xaxis.range[1];
    const k = Math.round(((clientX - left) / width) * beyond);
    edit({ "model.k": Math.min(Math.max(k, 1), beyond - 1) });
  };
  document.addEventListener("pointerdown", pressed, { capture: true });
  document.addEventListener("pointerup", released, { capture: true });
}

const TABLE_COMMANDS = {
  showStage,
  showRows,
  dropDraft: () => adjust(CLOSED),
  openDraft() {
    wanted = true;
    notify();
  },
  /** A typed query keeps its meaning in any picture, but a click is only a place on this one. */
  newPicture() {
    const { queries, selected } = state.scene;
    const typed = queries.filter((query) => query.values);
    const query = typed.indexOf(queries[selected?.query]);
    const follows = query < 0 ? null : { query };
    adjust({
      queries: typed,
      viewport: null,
      selected: selected?.query == null ? selected : follows,
    });
    if (typed.length < queries.length) tell(CLEARED);
  },
  /** The button has made the stage a drawn one, and the view still shows the table. */
  copyPoints() {
    const { scene, view } = state;
    const placed = (query, i) => (query.values ? view.answers[i] : query) ?? query;
    const queries = scene.queries.map(placed).map(({ x, y }) => ({ x, y }));
    adjust({ points: view.data.points, queries, "ui.drawer": "tools", "ui.tool": "move" });
  },
};

export function startTables() {
  Object.assign(commands, TABLE_COMMANDS);
  document.addEventListener("tree-drawn", notify);
  document.addEventListener("row-picked", ({ detail }) => {
    select({ tested: detail });
    showStage();
  });
  startErrorChart();
  followChosenRow();
  subscribe(() => {
    const [table, { drawer }] = [state.scene.data.kind === "table", state.ui];
    if (drawer === "predict" && !table) adjust({ "ui.drawer": null });
    document.body.classList.toggle("with-table", table);
    const wide = drawer === "evaluate" || (table && ["data", "predict"].includes(drawer));
    document.body.classList.toggle("wide-side", wide);
  });
  startPreview();
  startOpening();
  startDownloads();
}
