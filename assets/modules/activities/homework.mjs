// A student who works alone: the progress that this browser keeps, and the receipt at the end.

import { byId, inputById, required } from "../core/dom.mjs";
import { failureSentence } from "../core/failures.mjs";
import { downloadFile } from "../core/files.mjs";
import { askUntilServed } from "../core/server.mjs";
import { loadProgress, saveProgress } from "../core/storage.mjs";
import { changeDetector, setState, showNotice, state, subscribe } from "../core/store.mjs";
import { changePlay, play, startPlaying } from "./play.mjs";
import { forgetStages } from "./staging.mjs";

const START_AGAIN = "Remove your answers to this activity, and start again?";

/** @param {string} id */
export const progressName = (id) => `activities/${id}`;

/**
 * @param {Playable} activity
 * @returns {Partial<Play> | undefined} Without the answers to questions that have changed since.
 */
function keptProgress({ about, steps }) {
  /** @type {Play | undefined} */
  const kept = loadProgress(progressName(about.id));
  if (!kept) return;
  const isAsked = (/** @type {[string, unknown]} */ [key]) => steps.some((s) => s.stamp === key);
  return { ...kept, answers: Object.fromEntries(Object.entries(kept.answers).filter(isAsked)) };
}

/**
 * @param {Playable} activity
 * @param {Partial<Play>} [linked] Progress from a link, which never replaces answers that are kept.
 */
export function playAlone(activity, linked) {
  const kept = keptProgress(activity);
  const hasAnswers = Object.keys(kept?.answers ?? {}).length > 0;
  startPlaying(activity, (hasAnswers ? kept : (linked ?? kept)) ?? {});
}

async function makeReceipt() {
  const box = inputById("student-name");
  const name = box.value.trim().toWellFormed();
  box.setCustomValidity(name ? "" : "Type your name first.");
  if (!box.reportValidity()) return;
  const { about, answers } = play();
  try {
    const receipt = { activity: about.id, name, answers };
    const { text } = await askUntilServed("receipt", { receipt });
    if (answers === play().answers) setState({ "ui.receipt": text });
  } catch (error) {
    showNotice(failureSentence(error, "No receipt was made"));
  }
}

/** @satisfies {Commands} */
export const homeworkCommands = {
  makeReceipt,
  saveReceipt: () => downloadFile("knn-receipt.txt", new Blob([required(state.ui.receipt)])),
  restartActivity() {
    if (Object.keys(play().answers).length && !confirm(START_AGAIN)) return;
    forgetStages();
    changePlay({ at: 0, answers: {}, shown: {}, outcomes: {} });
    setState({ "ui.receipt": null });
  },
};

export function startHomework() {
  byId("student-name").addEventListener("input", () => {
    inputById("student-name").setCustomValidity("");
    setState({ "ui.receipt": null });
  });
  // Another tab may have the same activity open.
  addEventListener("storage", ({ key }) => {
    if (state.ui.play?.role !== "alone" || !key?.endsWith(progressName(play().about.id))) return;
    const { answers, shown } = keptProgress(play()) ?? play();
    if (JSON.stringify(answers) === JSON.stringify(play().answers)) return;
    changePlay({ answers, shown, outcomes: {} });
    setState({ "ui.receipt": null });
  });
  const [changed, receiptChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    if (receiptChanged(state.ui.receipt)) inputById("receipt").value = state.ui.receipt ?? "";
    if (state.ui.play?.role !== "alone") return;
    const { about, at, answers, shown, seed, places } = play();
    if (changed(at, answers, shown, places))
      saveProgress(progressName(about.id), { at, answers, shown, seed, places });
  });
}
