// The visitor's tables, kept in this browser: a worker can forget one, and a reload must not.

const KEPT_FILES = 6;

/** Base64 contents by the server's hash. @type {Map<string, string>} */
const inMemory = new Map();
/** @type {{hash: string, content: string} | undefined} */
let onTrial;

/**
 * A random word, sent with each request and never put in a link. The server lets only the visitor
 * who sent a file use it.
 */
export const visitor = (() => {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    localStorage["knn-visitor"] ??= fresh;
    return localStorage["knn-visitor"];
  } catch {
    return fresh; // storage is blocked, so each visit sends its files again
  }
})();

/**
 * @param {import("./store.mjs").Scene} scene
 * @returns {{hash: string, name: string}[]}
 */
export const namedFiles = (scene) =>
  [scene.data.file, scene.evaluation.file, scene.new_rows].filter(Boolean);

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function shelf() {
  const opening = indexedDB.open("knn-playground");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files").createIndex("at", "at");
  return (await settled(opening)).transaction("files", "readwrite").objectStore("files");
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export const toBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/**
 * @param {string} content In base64.
 * @returns {Promise<Blob>}
 */
export const fromBase64 = async (content) => (await fetch(`data:;base64,${content}`)).blob();

/**
 * Hold a file that is only being previewed, in place of the last such. It displaces no kept file.
 * @param {string} hash
 * @param {string} content
 */
export function holdFile(hash, content) {
  onTrial = { hash, content };
}

/**
 * @param {string} hash
 * @param {string} content
 * @returns {Promise<boolean>} Whether it will outlive a reload.
 */
export async function keepFile(hash, content) {
  inMemory.set(hash, content);
  try {
    const files = await shelf();
    await settled(files.put({ content, at: Date.now() }, hash));
    const oldestFirst = await settled(files.index("at").getAllKeys());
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
export async function recallFile(hash) {
  if (onTrial?.hash === hash) return onTrial.content;
  if (inMemory.has(hash)) return inMemory.get(hash);
  const kept = await shelf()
    .then((files) => settled(files.get(hash)))
    .catch(() => undefined);
  if (kept) inMemory.set(hash, kept.content);
  return kept?.content;
}

/**
 * Hand a file to the visitor.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the address only after the click has returned.
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
