// Saves files: text that the server writes a piece at a time, the scene, and the stage's picture.

import { commands } from "../core/controls.mjs";
import { explain, Refusal } from "../core/failures.mjs";
import { namedFiles, recallFile, saveFile } from "../core/files.mjs";
import { ask } from "../core/server.mjs";
import { adjust, state, tell } from "../core/store.mjs";
import { waitingPresses } from "../stage/held-presses.mjs";
import { stagePicture } from "./picture.mjs";

// Excel takes a CSV file without this mark for a local code page.
const BYTE_ORDER_MARK = "\ufeff";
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
let turn = 0;

/**
 * @param {string} kind
 * @returns {Promise<Blob | undefined>} Nothing if it was stopped.
 */
async function written(kind) {
  const [mine, { scene }] = [++turn, state];
  const [mark, parts] = [NAMES[kind].endsWith(".csv") ? BYTE_ORDER_MARK : "", []];
  try {
    for (let done = 0; ; ) {
      const reply = await ask("download", { scene, kind, done });
      if (mine !== turn) return;
      // Test predictions come fold by fold, each line under the number of its row.
      Object.assign(parts, reply.lines);
      done = reply.done;
      if (done === reply.rows) return new Blob([mark, parts.join("")]);
      adjust({ "ui.saving": `Writing ${NAMES[kind]}: ${Math.floor((100 * done) / reply.rows)}%` });
    }
  } finally {
    if (mine === turn) adjust({ "ui.saving": null });
  }
}

/**
 * @param {import("../core/store.mjs").Scene} scene
 * @returns {Promise<Blob>} The scene with all its tables.
 */
async function sceneFile(scene) {
  if (waitingPresses().length) {
    throw new Refusal("Nothing was saved: your last presses are still waiting for the server.");
  }
  const files = {};
  for (const { hash, name } of namedFiles(scene)) {
    files[hash] = await recallFile(hash);
    if (files[hash] === undefined) {
      throw new Refusal(`Nothing was saved: this browser lacks “${name}”. Open that file first.`);
    }
  }
  return new Blob([JSON.stringify({ ...scene, files })]);
}

/**
 * @param {string} name
 * @param {Promise<Blob | undefined>} making
 */
async function save(name, making) {
  try {
    const content = await making;
    if (content) saveFile(name, content);
  } catch (error) {
    tell(explain(error, "Nothing was saved"));
  }
}

/**
 * @param {string} name
 * @param {import("../core/store.mjs").Scene} scene
 */
export const saveScene = (name, scene) => save(name, sceneFile(scene));

const MAKERS = { picture: stagePicture, scene: () => sceneFile(state.scene) };

export function startDownloads() {
  commands.download = ({ dataset: { kind } }) => save(NAMES[kind], (MAKERS[kind] ?? written)(kind));
  commands.stopDownload = () => {
    turn++;
    adjust({ "ui.saving": null });
  };
}
