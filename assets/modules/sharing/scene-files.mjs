// A scene or an activity as a JSON file, with its tables in base64.

import { openDocument, toFragment } from "../core/address.mjs";
import { InputError } from "../core/failures.mjs";
import { fromBase64, loadFile, namedFiles, storeFile } from "../core/files.mjs";
import { whenServed } from "../core/server.mjs";
import { checkSize, sendFile } from "../core/uploads.mjs";
import { waitingPresses } from "../stage/held-presses.mjs";

/** @typedef {{files?: Record<string, string>}} SceneFields */

const DAMAGED = "This file is damaged or incomplete.";
const MOST_TABLES = 3;

/**
 * @param {Scene | Activity} fields
 * @param {Scene[]} scenes Those in it.
 * @returns {Promise<Blob>} With all their tables.
 */
export async function documentFile(fields, scenes) {
  if (waitingPresses().length) {
    throw new InputError("Nothing was saved: your last clicks are still waiting for an answer.");
  }
  /** @type {Record<string, string | undefined>} */
  const files = {};
  for (const { hash, name } of scenes.flatMap(namedFiles)) {
    files[hash] = await loadFile(hash);
    if (files[hash] === undefined) {
      throw new InputError(
        `Nothing was saved: this browser does not have “${name}”. Open that file first.`,
      );
    }
  }
  return new Blob([JSON.stringify({ ...fields, files })]);
}

/**
 * A table in JSON can be an object too, but only our files have a number for their version.
 * @param {File} file
 * @returns {Promise<SceneFields | undefined>} Nothing if the file is not a scene.
 */
export async function sceneFieldsIn(file) {
  const head = await file.slice(0, 100).text();
  if (!/^\s*\{\s*"/.test(head)) return;
  checkSize(file, "sceneBytes");
  try {
    const fields = await new Response(file).json();
    if (typeof (fields.v ?? fields.knn_activity) === "number") return fields;
  } catch {
    if (/^\s*\{\s*("v":\s*\d+,\s*"data"|"knn_activity")/.test(head)) throw new InputError(DAMAGED);
  }
}

/**
 * Its tables go to the server as plain bytes: inside JSON they would take five times the room.
 * @param {SceneFields} fields What a scene file or an activity file holds.
 * @returns {Promise<Scene | undefined>} Nothing for an activity, which gets a page of its own.
 */
export async function openSceneFile({ files, ...fields }) {
  const damaged = () => Promise.reject(new InputError(DAMAGED));
  for (const [hash, text] of Object.entries(files ?? {}).slice(0, MOST_TABLES)) {
    const { named, content } = await sendFile(
      new File([await fromBase64(text).catch(damaged)], ""),
    );
    if (named.hash !== hash) await damaged();
    await storeFile(hash, content);
  }
  const text = JSON.stringify(fields);
  const { scene, activity } = await whenServed(() => openDocument({ text }));
  if (!activity) return scene;
  location.assign(new URL(`./#${await toFragment(fields)}`, document.baseURI));
}
