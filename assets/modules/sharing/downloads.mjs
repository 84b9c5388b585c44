// Saves files: text that the server writes a piece at a time, the scene, and the stage's picture.

import { failureSentence } from "../core/failures.mjs";
import { BYTE_ORDER_MARK, downloadFile } from "../core/files.mjs";
import { askServer, whenServed } from "../core/server.mjs";
import { setState, showNotice, state } from "../core/store.mjs";
import { figureFile, figureName } from "./figure-files.mjs";
import { documentFile } from "./scene-files.mjs";

/** @type {Record<string, string>} */
const NAMES = {
  data: "knn-data.csv",
  predictions: "knn-predictions.csv",
  labelled: "knn-labelled-rows.csv",
  clicks: "knn-clicks.csv",
  scene: "knn-scene.json",
  script: "knn_script.py",
};

/** Counts downloads, so that Cancel, or a later one, stops the one under way. */
let latest = 0;

/**
 * @param {string} kind
 * @returns {Promise<Blob | undefined>} Nothing if it was stopped.
 */
async function serverFile(kind) {
  const [mine, { scene }] = [++latest, state];
  const isWanted = () => mine === latest;
  const mark = NAMES[kind].endsWith(".csv") ? BYTE_ORDER_MARK : "";
  /** @type {string[]} */
  const parts = [];
  try {
    for (let done = 0; ; ) {
      const ask = () => askServer("download", { scene, kind, done });
      const reply = await whenServed(ask, isWanted, ["busy", "slow"]);
      if (!isWanted()) return;
      // Test predictions come fold by fold, each line under the number of its row.
      Object.assign(parts, reply.lines);
      done = reply.done;
      if (done === reply.rows) return new Blob([mark, parts.join("")]);
      setState({
        "ui.saving": `Writing ${NAMES[kind]}: ${Math.floor((100 * done) / reply.rows)}%`,
      });
    }
  } catch (error) {
    if (isWanted()) throw error;
  } finally {
    if (isWanted()) setState({ "ui.saving": null });
  }
}

/**
 * @param {string} name
 * @param {Promise<Blob | undefined>} making
 */
async function save(name, making) {
  try {
    const content = await making;
    if (content) downloadFile(name, content);
  } catch (error) {
    showNotice(failureSentence(error, "Nothing was saved"));
  }
}

const sceneFile = () => documentFile(state.scene, [state.scene]);

/** @satisfies {Commands} */
export const downloadCommands = {
  download: ({ dataset: { kind = "" } }) =>
    save(NAMES[kind], kind === "scene" ? sceneFile() : serverFile(kind)),
  /** @param {HTMLElement} button In a chart's frame, or else it saves the stage. */
  saveFigure(button) {
    const [figure, { format = "" }] = [button.closest("figure"), button.dataset];
    button.closest(".save-menu")?.removeAttribute("open");
    return save(`${figureName(figure)}.${format}`, figureFile(figure, format));
  },
  saveShared() {
    const saving = state.ui.sharing?.save?.();
    if (!saving) return save(NAMES.scene, sceneFile());
    saving.catch((error) =>
      setState({
        "ui.share": { ...state.ui.share, warning: failureSentence(error, "Nothing was saved") },
      }),
    );
  },
  stopDownload() {
    latest++;
    setState({ "ui.saving": null });
  },
};
