// The dialog that marks homework. Python finds the receipts, and marks them.

import { byId, createElement, dialogById, inputById, required } from "../core/dom.mjs";
import { failureSentence } from "../core/failures.mjs";
import { BYTE_ORDER_MARK, downloadFile, holdPreviewFile } from "../core/files.mjs";
import { askServer, askUntilServed, keepCurrent } from "../core/server.mjs";
import { notify, setState, state } from "../core/store.mjs";
import { sendFile } from "../core/uploads.mjs";
import { ownCopy } from "./drafts.mjs";
import { documentOf, play } from "./play.mjs";

/** @type {Gradebook | null} */
let marked = null;
/** About the files that were dropped. @type {string[]} */
let fileNotes = [];
let unreadFiles = 0;

/** @param {Gradebook | null} gradebook */
function show(gradebook) {
  marked = gradebook;
  const { summary = "", questions = [], problems = [] } = gradebook ?? {};
  /** @type {(tag: string, text: string, className?: string) => HTMLElement} */
  const part = (tag, text, className = "") => createElement(tag, { className }, text);
  const faults = [...fileNotes, ...problems].map((text) => part("li", text));
  byId("gradebook-report").replaceChildren(
    part("h3", summary),
    createElement("ul", { className: "problem" }, ...faults),
    ...questions.map(({ title, result, mistakes }) =>
      createElement("div", {}, part("b", title), part("p", result), part("p", mistakes, "hint")),
    ),
  );
}

/** @param {File[]} files */
async function addExports(files) {
  fileNotes = [];
  unreadFiles += files.length;
  notify();
  for (const file of files) {
    try {
      const { named, content } = await sendFile(file);
      holdPreviewFile(named.hash, content);
      const { text, without } = await askUntilServed("receipts-in-export", { file: named });
      setState({ "ui.receipts": `${state.ui.receipts}\n${text}`.trim() });
      inputById("receipts").value = state.ui.receipts;
      if (without.length) fileNotes.push(`No receipt could be read in: ${without.join("; ")}.`);
    } catch (error) {
      fileNotes.push(failureSentence(error, `“${file.name}” was not read`));
    }
    unreadFiles--;
    notify();
  }
  show(marked);
}

/** @satisfies {Commands} */
export const gradebookCommands = {
  markHomework() {
    byId("teacher-menu").removeAttribute("open");
    dialogById("gradebook").showModal();
  },
  closeGradebook: () => dialogById("gradebook").close(),
  chooseExport: () => byId("export-file").click(),
  saveGradebook: () =>
    downloadFile("knn-gradebook.csv", new Blob([BYTE_ORDER_MARK, required(marked?.csv)])),
};

export function startGradebook() {
  const [dialog, picker] = [dialogById("gradebook"), inputById("export-file")];
  picker.addEventListener("change", () => {
    addExports([...required(picker.files)]);
    picker.value = "";
  });
  // Stopped here, or the page would open them as a table.
  for (const type of ["dragover", "drop", "paste"]) {
    dialog.addEventListener(type, (event) => {
      event.stopPropagation();
      if (!(event instanceof DragEvent && event.dataTransfer?.types.includes("Files"))) return;
      event.preventDefault();
      if (type === "drop") addExports([...event.dataTransfer.files]);
    });
  }
  keepCurrent({
    inputs: () => (state.ui.receipts || marked ? [state.ui.receipts] : null),
    async update() {
      const text = state.ui.receipts.toWellFormed();
      const activity = ownCopy(documentOf(play()));
      show(text.trim() ? await askServer("gradebook", { activity, text }) : null);
    },
    refused: (sentence) => show({ problems: [sentence] }),
    status(current) {
      const isBusy = unreadFiles > 0 || (Boolean(state.ui.receipts) && !current);
      dialog.setAttribute("aria-busy", String(isBusy));
      const canSave = !isBusy && Boolean(marked?.csv);
      if (state.ui.canSaveGradebook !== canSave) setState({ "ui.canSaveGradebook": canSave });
    },
  });
}
