// The visitor's tables, kept in this browser: a worker can forget one, and a reload must not.

import { createElement } from "./dom.mjs";

const KEPT_FILES = 6;
// Excel takes a CSV file without this mark for a local code page.
export const BYTE_ORDER_MARK = "\ufeff";

/** Base64 contents by the server's hash. @type {Map<string, string>} */
const inMemory = new Map();
/** @type {{hash: string, content: string} | undefined} */
let previewFile;

/**
 * A random word, sent with each request and never put in a link. The server lets only the visitor
 * who sent a file use it.
 */
const ownWord = (() => {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    localStorage["knn-visitor"] ??= fresh;
    return String(localStorage["knn-visitor"]);
  } catch {
    return fresh; // storage is blocked, so each visit sends its files again
  }
})();
export let visitor = ownWord;

/** @param {string} room Its id, with which the server lends this visitor the teacher's tables. */
export function visitRoom(room) {
  visitor = `${ownWord}@${room}`;
}

/**
 * @param {Partial<Scene>} scene
 * @returns {NamedFile[]}
 */
export const namedFiles = (scene) =>
  [scene.data?.file, scene.evaluation?.file, scene.new_rows].filter((file) => file != null);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function fileStore() {
  const opening = indexedDB.open("knn-playground");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files").createIndex("at", "at");
  return (await resultOf(opening)).transaction("files", "readwrite").objectStore("files");
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export const toBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/**
 * @param {string} content In base64.
 * @returns {Promise<Blob>}
 */
export const fromBase64 = async (content) => (await fetch(`data:;base64,${content}`)).blob();

/**
 * Hold a file that is only being previewed, in place of the last one. No stored file is lost.
 * @param {string} hash
 * @param {string} content
 */
export function holdPreviewFile(hash, content) {
  previewFile = { hash, content };
}

/**
 * @param {string} hash
 * @param {string} content
 * @returns {Promise<boolean>} Whether it will outlive a reload.
 */
export async function storeFile(hash, content) {
  inMemory.set(hash, content);
  try {
    const files = await fileStore();
    await resultOf(files.put({ content, at: Date.now() }, hash));
    const oldestFirst = await resultOf(files.index("at").getAllKeys());
    for (const old of oldestFirst.slice(0, -KEPT_FILES)) files.delete(old);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} hash
 * @returns {Promise<string | undefined>}
 */
export async function loadFile(hash) {
  if (previewFile?.hash === hash) return previewFile.content;
  if (inMemory.has(hash)) return inMemory.get(hash);
  const kept = await fileStore()
    .then((files) => resultOf(files.get(hash)))
    .catch(() => undefined);
  if (kept) inMemory.set(hash, kept.content);
  return kept?.content;
}

/**
 * Hand a file to the visitor.
 * @param {string} name
 * @param {Blob} content
 */
export function downloadFile(name, content) {
  const href = URL.createObjectURL(content);
  createElement("a", { href, download: name }).click();
  // Safari reads the address only after the click has returned.
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
