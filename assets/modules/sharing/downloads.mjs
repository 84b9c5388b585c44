// Saves files: text that the server writes a piece at a time, the scene, and the stage's picture.

import { failureSentence, RequestFailure } from "../core/failures.mjs";
import { BYTE_ORDER_MARK, downloadFile } from "../core/files.mjs";
import { askServer } from "../core/server.mjs";
import { setState, showNotice, state } from "../core/store.mjs";
import { stagePicture } from "./picture.mjs";
import { documentFile } from "./scene-files.mjs";

/** @type {Record<string, string>} */
const NAMES = {
  data: "knn-data.csv",
  predictions: "knn-predictions.csv",
  labelled: "knn-labelled-rows.csv",
  clicks: "knn-clicks.csv",
  picture: "knn-stage.png",
  scene: "knn-scene.json",
  script: "knn_script.py",
};

/** Counts downloads, so that Cancel, or a later one, stops the one under way. */
let latest = 0;

/**
 * A busy or slow server loses nothing of a download: it is asked again.
 * @param {unknown} error
 * @param {number} mine The download's number.
 */
async function unlessBusy(error, mine) {
  if (mine !== latest) return;
  if (!(error instanceof RequestFailure && ["busy", "slow"].includes(error.kind))) throw error;
  setState({ "ui.saving": "The server is busy: please wait…" });
  await new Promise((resolve) => setTimeout(resolve, error.retryMs));
}

/**
 * @param {string} kind
 * @returns {Promise<Blob | undefined>} Nothing if it was stopped.
 */
async function serverFile(kind) {
  const [mine, { scene }] = [++latest, state];
  const mark = NAMES[kind].endsWith(".csv") ? BYTE_ORDER_MARK : "";
  /** @type {string[]} */
  const parts = [];
  try {
    for (let done = 0; ; ) {
      const reply = await askServer("download", { scene, kind, done }).catch((error) =>
        unlessBusy(error, mine),
      );
      if (mine !== latest) return;
      if (!reply) continue;
      // Test predictions come fold by fold, each line under the number of its row.
      Object.assign(parts, reply.lines);
      done = reply.done;
      if (done === reply.rows) return new Blob([mark, parts.join("")]);
      setState({
        "ui.saving": `Writing ${NAMES[kind]}: ${Math.floor((100 * done) / reply.rows)}%`,
      });
    }
  } finally {
    if (mine === latest) setState({ "ui.saving": null });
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

/** Files that the page makes itself. @type {Record<string, typeof serverFile>} */
const MAKERS = { picture: stagePicture, scene: () => documentFile(state.scene, [state.scene]) };

/** @satisfies {Commands} */
export const downloadCommands = {
  download: ({ dataset: { kind = "" } }) => save(NAMES[kind], (MAKERS[kind] ?? serverFile)(kind)),
  saveShared() {
    const saving = state.ui.sharing?.save?.();
    if (!saving) return save(NAMES.scene, MAKERS.scene("scene"));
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
