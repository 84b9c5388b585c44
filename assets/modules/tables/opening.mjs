// The ways in for a file: the picker, a drop, a paste, and the one named on the command line.

import { byId, closestTo, findAll, inputById, isTyping, required } from "../core/dom.mjs";
import { failureSentence, InputError } from "../core/failures.mjs";
import { holdPreviewFile, loadFile, namedFiles, storeFile } from "../core/files.mjs";
import { isOffered, pageData, replaceScene, setState, showNotice, state } from "../core/store.mjs";
import { checkSize, sendFile } from "../core/uploads.mjs";
import { openSceneFile, sceneFieldsIn } from "../sharing/scene-files.mjs";

const PASTED = "Pasted cells";

/** @returns {FileRole | undefined} What a file that is dropped or pasted now would be. */
function invitedRole() {
  const { stageless, editing, drawer, draft } = state.ui;
  if (draft) return draft.role ?? "table";
  if (drawer === "predict") return "new";
  if (drawer === "evaluate" && state.scene.evaluation.split.kind === "file") return "test";
  if (isOffered("data") && !stageless && !editing) return "table";
}

/** Counts files, so that a slow one cannot arrive on top of a later one. */
let latest = 0;

/** @param {string} hash */
const isAwaited = async (hash) =>
  namedFiles(state.scene).some((file) => file.hash === hash) && !(await loadFile(hash));

/**
 * @param {File} file
 * @param {FileRole} role
 */
async function openFile(file, role) {
  const mine = ++latest;
  const saved = await sceneFieldsIn(file);
  if (saved) {
    if (role !== "table") throw new InputError("That is a scene, not a table: open it under Data.");
    const scene = await openSceneFile(saved);
    if (mine !== latest || !scene) return;
    replaceScene(scene);
    return setState({ "ui.tool": "classify", "ui.opening": null, "ui.draft": null });
  }
  checkSize(file, "tableBytes");
  setState({
    "ui.opening": file.name,
    "ui.draft": null,
    "ui.previewed": false,
    "ui.canOpen": false,
  });
  const isWanted = () => mine === latest && Boolean(state.ui.opening);
  const sent = await sendFile(file, isWanted).catch((error) => {
    if (isWanted()) throw error;
  });
  if (!sent || !isWanted()) return;
  const { named, content } = sent;
  if (await isAwaited(named.hash)) {
    // A link named this file without holding it. A copy of `data` has its scene asked for again.
    await storeFile(named.hash, content);
    return setState({ data: { ...state.scene.data }, "ui.opening": null });
  }
  holdPreviewFile(named.hash, content);
  setState({ "ui.draft": role === "table" ? { file: named } : { file: named, role } });
}

/** @param {Promise<void>} opening Whatever goes wrong, the scene stays as it was. */
function reportingErrors(opening) {
  opening.catch((error) => {
    setState({ "ui.opening": null, "ui.draft": null });
    showNotice(failureSentence(error, "The file was not opened"));
  });
}

/** What the file that is being picked will be. @type {FileRole} */
let pickedRole = "table";

/** @satisfies {Commands} */
export const openingCommands = {
  chooseFile({ dataset }) {
    pickedRole = /** @type {FileRole} */ (dataset.role ?? "table");
    byId("file").click();
  },
  /** A phone's keyboard pastes without a paste event, and rows can also be typed. */
  openTyped(button) {
    /** @type {HTMLTextAreaElement[]} */
    const [box] = findAll(".paste", required(button.closest(".opener")));
    reportingErrors(openFile(new File([box.value], PASTED), invitedRole() ?? "table"));
  },
};

function startPicker() {
  const picker = inputById("file");
  picker.addEventListener("change", () => {
    if (picker.files?.length) reportingErrors(openFile(picker.files[0], pickedRole));
    pickedRole = "table";
    picker.value = "";
  });
}

function startDrop() {
  /** @param {DragEvent} event */
  const carriesFile = (event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!carriesFile(event)) return;
    // Left to itself, the browser would leave the page to show the file.
    event.preventDefault();
    const role = invitedRole();
    byId("drop").hidden = !role;
    for (const words of findAll("#drop > *")) words.hidden = words.dataset.role !== role;
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) byId("drop").hidden = true;
  });
  document.addEventListener("drop", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    byId("drop").hidden = true;
    const role = invitedRole();
    if (role) reportingErrors(openFile(required(event.dataTransfer).files[0], role));
  });
}

function startPaste() {
  document.addEventListener("paste", (event) => {
    const [role, inBox] = [invitedRole(), closestTo(event, ".paste")];
    if (!role || !event.clipboardData || (isTyping(event) && !inBox)) return;
    // A spreadsheet also offers its cells as a picture, so the text comes first.
    const text = event.clipboardData.getData("text/plain");
    const isTable = inBox || role === "new" ? text.trim() : /[\r\n]/.test(text.trim());
    const file = isTable ? new File([text], PASTED) : event.clipboardData.files[0];
    if (!file || file.type.startsWith("image/")) return;
    event.preventDefault();
    reportingErrors(openFile(file, role));
  });
}

/** @param {string} name */
async function openStartFile(name) {
  const response = await fetch("api/start-file");
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  await openFile(new File([await response.blob()], name), "table");
}

export function startOpening() {
  startPicker();
  startDrop();
  startPaste();
  if (pageData.file && pageData.page === "playground" && !location.hash)
    reportingErrors(openStartFile(pageData.file));
}
