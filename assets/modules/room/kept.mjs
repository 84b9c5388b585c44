// What this browser keeps of a room, so that a reload loses nothing.

import { clearProgress, loadProgress, progressNames } from "../core/storage.mjs";

const KEPT_MS = 24 * 3_600_000;

/**
 * @param {"rooms" | "seats"} folder
 * @returns {{code: string, began: number, title?: string}[]} Those of the last day. The rest go.
 */
export function recentRooms(folder) {
  return progressNames(`${folder}/`)
    .filter((name) => name.split("/").length === 2)
    .flatMap((name) => {
      /** @type {{code: string, began: number} | undefined} */
      const kept = loadProgress(name);
      if (kept && Date.now() - kept.began < KEPT_MS) return [kept];
      clearProgress(name);
      return [];
    });
}
