// The clicked points as they stand now, each with the server's answer if that has come.

import { state } from "../core/store.mjs";
import { isOverdue } from "./view.mjs";

/** The parts of a scene that make its model. @type {(keyof Scene)[]} */
export const MODEL_PARTS = ["data", "points", "model", "join"];

/** @returns {(ShownQuery | null)[]} Null for a typed query that the server has yet to place. */
export function shownQueries() {
  const { scene, view } = state;
  const answers = new Map(view.answers.map((answer, i) => [view.scene?.queries[i], answer]));
  const isStale = isOverdue(MODEL_PARTS) && !state.ui.moving;
  return scene.queries.map((query, i) => {
    const exact = answers.get(query);
    const answer = exact ?? (followsAnswer(i) ? view.answers[i] : null);
    const known = (scene.join ? query.label : null) ?? (isStale ? null : answer?.label);
    const label = scene.concealed ? null : (known ?? null);
    if (query.values) return exact ? { ...exact, label } : null;
    // On a curve a query has no height of its own: it sits at its prediction.
    const { x = 0, y = 0 } = query;
    return { x, y: view.data?.curve && answer ? answer.y : y, label };
  });
}

/**
 * A dragged point keeps its last answer, so that it does not flicker grey.
 * @param {number} i
 */
function followsAnswer(i) {
  const { scene, view } = state;
  const sameCount = view.scene?.queries.length === scene.queries.length;
  return sameCount && scene.selected?.query === i && view.scene?.selected?.query === i;
}

/** @returns {Evidence | null} The evidence for the selected point, unless it is another's. */
export function shownEvidence() {
  const { scene, view } = state;
  const answered = new Map(Object.entries(view.scene?.selected ?? {}));
  const selected = scene.selected && Object.entries(scene.selected);
  const isSame = selected?.every(([kind, i]) => (i ?? null) === (answered.get(kind) ?? null));
  return isSame ? view.evidence : null;
}
