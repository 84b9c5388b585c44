// Scene files: a scene as JSON, with its tables in base64.

import { openScene } from "../core/address.mjs";
import { required } from "../core/dom.mjs";
import { InputError } from "../core/failures.mjs";
import { fromBase64, loadFile, namedFiles, storeFile } from "../core/files.mjs";
import { checkSize, sendFile } from "../core/uploads.mjs";
import { waitingPresses } from "../stage/held-presses.mjs";

/** @typedef {{v: number, files?: Record<string, string>}} SceneFields */

const DAMAGED = "This file is damaged or cut short.";

/**
 * @param {Scene} scene
 * @returns {Promise<Blob>} The scene with all its tables.
 */
export async function sceneFile(scene) {
  if (waitingPresses().length) {
    throw new InputError("Nothing was saved: your last presses are still waiting for an answer.");
  }
  /** @type {Record<string, string | undefined>} */
  const files = {};
  for (const { hash, name } of namedFiles(scene)) {
    files[hash] = await loadFile(hash);
    if (files[hash] === undefined) {
      throw new InputError(
        `Nothing was saved: this browser lacks “${name}”. Open that file first.`,
      );
    }
  }
  return new Blob([JSON.stringify({ ...scene, files })]);
}

/**
 * A table in JSON can be an object too, but only a scene has a number for its version.
 * @param {File} file
 * @returns {Promise<SceneFields | undefined>} Nothing if the file is not a scene.
 */
export async function sceneFieldsIn(file) {
  const head = await file.slice(0, 100).text();
  if (!/^\s*\{\s*"/.test(head)) return;
  checkSize(file, "sceneBytes");
  try {
    const fields = await new Response(file).json();
    if (typeof fields.v === "number") return fields;
  } catch {
    if (/^\s*\{\s*"v":\s*\d+,\s*"data"/.test(head)) throw new InputError(DAMAGED);
  }
}

/**
 * Its tables go to the server as plain bytes: inside JSON they would take five times the room.
 * @param {SceneFields} fields What a scene file holds.
 * @returns {Promise<Scene>}
 */
export async function openSceneFile({ files, ...fields }) {
  const damaged = () => Promise.reject(new InputError(DAMAGED));
  const scene = await openScene({ text: JSON.stringify(fields) });
  for (const { hash } of namedFiles(scene).filter((file) => files?.[file.hash])) {
    const { named, content } = await sendFile(
      new File([await fromBase64(required(files)[hash]).catch(damaged)], ""),
    );
    if (named.hash !== hash) await damaged();
    await storeFile(hash, content);
  }
  return scene;
}
