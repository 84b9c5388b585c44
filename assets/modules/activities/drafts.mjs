// The activities that a teacher is writing. This browser keeps each one, by its id.

import { byId, createElement } from "../core/dom.mjs";
import { askUntilServed } from "../core/server.mjs";
import { loadProgress, progressNames, saveProgress } from "../core/storage.mjs";
import { documentOf } from "./play.mjs";

const FOLDER = "drafts/";
const CURRENT = "draft";
const REPLACE =
  "This browser has a different version of this activity, which may be newer. " +
  "OK replaces it with the one that you opened. Cancel edits the browser's version.";

/** @param {number} bytes */
export const randomId = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** @returns {Activity} */
export const blankDraft = () => ({
  knn_activity: 1,
  id: randomId(6),
  title: "",
  feedback: true,
  for_students: false,
  steps: [],
});

/**
 * @param {string} [id] The default is the one that was edited last.
 * @returns {Activity | undefined}
 */
export const loadDraft = (id = loadProgress(CURRENT)) => loadProgress(`${FOLDER}${id}`);

/**
 * @param {Activity} draft
 * @returns {boolean} Whether it will outlive this page.
 */
export function saveDraft(draft) {
  saveProgress(CURRENT, draft.id);
  return saveProgress(FOLDER + draft.id, draft.steps.length ? draft : null);
}

/**
 * The teacher's own copy has the keys that a students' link lacks.
 * @param {Activity} activity
 */
export const ownCopy = (activity) => (activity.for_students && loadDraft(activity.id)) || activity;

/**
 * @param {Activity} activity
 * @param {boolean} isBuiltIn
 * @returns {Promise<Activity>} What to edit. Someone else's is copied, so its receipts stay apart.
 */
export async function draftFrom(activity, isBuiltIn) {
  const own = loadDraft(activity.id);
  if (!own) {
    const isOthers = isBuiltIn || activity.for_students;
    return isOthers ? { ...activity, id: randomId(6), for_students: false } : activity;
  }
  if (activity.for_students || !location.hash) return own;
  // Python writes both out in the same way, so that they can be compared.
  const written = await askUntilServed("playable", { activity: own }).catch(() => null);
  const isSame =
    written && JSON.stringify(documentOf(written.activity)) === JSON.stringify(activity);
  return isSame || !confirm(REPLACE) ? own : activity;
}

/** @param {string[][]} rooms The text and the address of each live room that is still open. */
export function showShelf(rooms) {
  const drafts = progressNames(FOLDER).flatMap((name) => loadProgress(name) ?? []);
  /** @param {Activity} draft */
  const entry = ({ id, title, steps }) => {
    const name = title || "My activity";
    const words = `${name} (${steps.length} step${steps.length === 1 ? "" : "s"})`;
    const onclick = () => {
      if (confirm(`Delete “${name}” from this browser?`)) saveProgress(FOLDER + id, null);
      showShelf(rooms);
    };
    const remove = createElement(
      "button",
      { type: "button", className: "quiet", onclick },
      "Delete",
    );
    return createElement("li", {}, card(words, `./?draft=${id}`), remove);
  };
  const card = (/** @type {string} */ text, /** @type {string} */ href) =>
    createElement("a", { href, className: "card" }, text);
  const live = rooms.map(([text, href]) => createElement("li", {}, card(text, href)));
  byId("own-activities").replaceChildren(...live, ...drafts.map(entry));
}
