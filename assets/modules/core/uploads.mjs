// Sends a file that the visitor has opened to the server.

import { byId } from "./dom.mjs";
import { InputError } from "./failures.mjs";
import { toBase64 } from "./files.mjs";
import { post, whenServed } from "./server.mjs";

const NAME_CHARACTERS = 200;

/**
 * @param {File} file
 * @param {"tableBytes" | "sceneBytes"} limit
 */
export function checkSize(file, limit) {
  const most = Number(byId("file").dataset[limit]);
  if (file.size <= most) return;
  const megabytes = Math.floor(most / 2 ** 20);
  throw new InputError(`The file is over the limit of ${megabytes} MB: save a part of it.`);
}

/**
 * @param {File} file
 * @param {() => boolean} [isWanted] Whether to go on waiting for a busy server.
 * @returns {Promise<{named: NamedFile, content: string}>} As a scene names it, and in base64.
 */
export async function sendFile(file, isWanted) {
  checkSize(file, "tableBytes");
  const sent = whenServed(() => post("file", file), isWanted);
  const [content, { hash, error }] = await Promise.all([toBase64(file), sent]);
  if (error) throw new InputError(error);
  const name = [...file.name].slice(0, NAME_CHARACTERS).join("");
  const named = { hash, name, sheet: null, header: null, decimal: null };
  return { named, content };
}
