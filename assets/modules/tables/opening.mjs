// The ways in for a file: the picker, a drop, a paste, and the one named on the command line.

import { openScene } from "../core/address.mjs";
import { commands } from "../core/controls.mjs";
import { explain, Refusal } from "../core/failures.mjs";
import {
  fromBase64,
  holdFile,
  keepFile,
  namedFiles,
  recallFile,
  toBase64,
} from "../core/files.mjs";
import { post } from "../core/server.mjs";
import { adjust, allowed, replace, start, state, tell } from "../core/store.mjs";
import { typing } from "../stage/keys.mjs";

/** @typedef {"table" | "test" | "new"} Role  The training table, a test file, or rows to label. */

const NAME_CHARACTERS = 200;
const PASTED = "Pasted cells";
const DAMAGED = "This file is damaged or cut short.";

const byId = (id) => document.getElementById(id);

/** @returns {Role | undefined} What a file that is dropped or pasted now would be. */
function invitedRole() {
  const { page, drawer, draft } = state.ui;
  if (draft) return draft.role ?? "table";
  if (drawer === "predict") return "new";
  if (drawer === "evaluate" && state.scene.evaluation.split.kind === "file") return "test";
  if (allowed("data") && !["lessons", "quiz"].includes(page)) return "table";
}

/** Counts files, so that a slow one cannot arrive on top of a later one. */
let turn = 0;

/**
 * @param {File} file
 * @param {"tableBytes" | "sceneBytes"} limit
 */
function checkSize(file, limit) {
  const most = Number(byId("file").dataset[limit]);
  if (file.size <= most) return;
  const megabytes = Math.floor(most / 2 ** 20);
  throw new Refusal(`The file is over the limit of ${megabytes} MB: save a part of it.`);
}

/**
 * @param {File} file
 * @returns {Promise<{named: object, content: string}>} As a scene names it, and in base64.
 */
async function send(file) {
  checkSize(file, "tableBytes");
  const [content, { hash, error }] = await Promise.all([toBase64(file), post("file", file)]);
  if (error) throw new Refusal(error);
  const name = [...file.name].slice(0, NAME_CHARACTERS).join("");
  return { named: { hash, name, sheet: null, header: null, decimal: null }, content };
}

/**
 * A table in JSON can be an object too, but only a scene has a number for its version.
 * @param {File} file
 * @returns {Promise<Record<string, any> | undefined>} Nothing if the file is not a scene.
 */
async function sceneIn(file) {
  const head = await file.slice(0, 100).text();
  if (!/^\s*\{\s*"/.test(head)) return;
  checkSize(file, "sceneBytes");
  try {
    const fields = await new Response(file).json();
    if (typeof fields.v === "number") return fields;
  } catch {
    if (/^\s*\{\s*"v":\s*\d+,\s*"data"/.test(head)) throw new Refusal(DAMAGED);
  }
}

/**
 * Its tables go to the server as plain bytes: inside JSON they would take five times the room.
 * @param {Record<string, any>} document What a scene file holds.
 * @returns {Promise<import("../core/store.mjs").Scene>}
 */
async function readScene({ files, ...fields }) {
  const damaged = () => Promise.reject(new Refusal(DAMAGED));
  const scene = await openScene({ text: JSON.stringify(fields) });
  for (const { hash } of namedFiles(scene).filter((file) => files?.[file.hash])) {
    const { named, content } = await send(
      new File([await fromBase64(files[hash]).catch(damaged)], ""),
    );
    if (named.hash !== hash) await damaged();
    await keepFile(hash, content);
  }
  return scene;
}

/** @param {string} hash */
const isAwaited = async (hash) =>
  namedFiles(state.scene).some((file) => file.hash === hash) && !(await recallFile(hash));

/**
 * @param {File} file
 * @param {Role} role
 */
async function openFile(file, role) {
  const mine = ++turn;
  const saved = await sceneIn(file);
  if (saved) {
    if (role !== "table") throw new Refusal("That is a scene, not a table: open it under Data.");
    const scene = await readScene(saved);
    if (mine !== turn) return;
    replace(scene);
    return adjust({ "ui.tool": "classify", "ui.opening": null, "ui.draft": null });
  }
  checkSize(file, "tableBytes");
  adjust({ "ui.opening": file.name, "ui.draft": null, "ui.previewed": false, "ui.canOpen": false });
  const { named, content } = await send(file);
  if (mine !== turn || !state.ui.opening) return;
  if (await isAwaited(named.hash)) {
    // A link named this file without holding it. A copy of `data` has its scene asked for again.
    await keepFile(named.hash, content);
    return adjust({ data: { ...state.scene.data }, "ui.opening": null });
  }
  holdFile(named.hash, content);
  adjust({ "ui.draft": role === "table" ? { file: named } : { file: named, role } });
}

/** @param {Promise<void>} opening Whatever goes wrong, the scene stays as it was. */
function report(opening) {
  opening.catch((error) => {
    adjust({ "ui.opening": null, "ui.draft": null });
    tell(explain(error, "The file was not opened"));
  });
}

function startPicker() {
  const picker = byId("file");
  let role = "table";
  commands.chooseFile = ({ dataset }) => {
    role = dataset.role ?? "table";
    picker.click();
  };
  picker.addEventListener("change", () => {
    if (picker.files.length) report(openFile(picker.files[0], role));
    role = "table";
    picker.value = "";
  });
}

function startDrop() {
  const carriesFile = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!carriesFile(event)) return;
    // Left to itself, the browser would leave the page to show the file.
    event.preventDefault();
    const role = invitedRole();
    byId("drop").hidden = !role;
    for (const words of byId("drop").children) words.hidden = words.dataset.role !== role;
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) byId("drop").hidden = true;
  });
  document.addEventListener("drop", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    byId("drop").hidden = true;
    if (invitedRole()) report(openFile(event.dataTransfer.files[0], invitedRole()));
  });
}

function startPaste() {
  document.addEventListener("paste", (event) => {
    const [role, inBox] = [invitedRole(), event.target.matches?.(".paste")];
    if (!role || (typing(event) && !inBox)) return;
    // A spreadsheet also offers its cells as a picture, so the text comes first.
    const text = event.clipboardData.getData("text/plain");
    const isTable = inBox || role === "new" ? text.trim() : /[\r\n]/.test(text.trim());
    const file = isTable ? new File([text], PASTED) : event.clipboardData.files[0];
    if (!file || file.type.startsWith("image/")) return;
    event.preventDefault();
    report(openFile(file, role));
  });
  // A phone's keyboard pastes without that event, and rows can also be typed.
  commands.openTyped = (button) => {
    const box = button.closest(".opener").querySelector(".paste");
    report(openFile(new File([box.value], PASTED), invitedRole()));
  };
}

async function openStartFile() {
  const response = await fetch("api/start-file");
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  await openFile(new File([await response.blob()], start.file), "table");
}

export function startOpening() {
  startPicker();
  startDrop();
  startPaste();
  if (start.file && start.page === "playground" && !location.hash) report(openStartFile());
}
