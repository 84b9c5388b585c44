// Guess first: regions and answers stay hidden until they are revealed.

import { commands } from "../core/controls.mjs";
import { forThisTab } from "../core/storage.mjs";
import { adjust, changeDetector, notify, state, subscribe } from "../core/store.mjs";
import { stepOf } from "../lessons/addresses.mjs";

/** Whether each new point or step hides its answer. The quiz reveals only to a guess. */
export function guessing() {
  const { scene, ui } = state;
  return Boolean(!ui.quiz && (scene.teaching.guess_first || ui.guessFirst || answerHidden()));
}

/** A lesson's step may conceal for reasons of its own, which is not hiding its answer. */
export function answerHidden() {
  const { concealed, teaching, lesson } = state.scene;
  return concealed && (teaching.guess_first || !lesson);
}

/**
 * @param {import("../core/store.mjs").Scene} scene
 * @param {boolean} guess_first
 * @returns {{concealed: boolean, guess_first: boolean}} For guessing first, or for not doing so.
 */
export const hiding = (scene, guess_first) => ({
  concealed: guess_first || Boolean(stepOf(scene)?.scene.concealed),
  guess_first,
});

function toggle() {
  if (state.ui.quiz) return commands.passQuestion();
  const hide = !answerHidden();
  const { concealed } = hiding(state.scene, hide);
  // A step that always conceals is revealed by `guess_first` alone, so the page remembers that.
  const aside = concealed && !hide;
  adjust({ concealed, "teaching.guess_first": !aside, "ui.guessFirst": aside, "ui.touched": true });
}

function stopHiding() {
  const { concealed } = hiding(state.scene, false);
  adjust({ concealed, "teaching.guess_first": false, "ui.guessFirst": false });
}

/** The last view would give the answer away for as long as the next one takes to come. */
function hideAtOnce() {
  const { scene, view } = state;
  if (!scene.concealed || !(view.map || view.evidence || view.answers?.some(Boolean))) return;
  state.view = { ...view, map: null, evidence: null, answers: [], notes: [] };
  notify();
}

/** Once a lesson's answer is hidden, every lesson in this tab opens hidden, until Stop hiding. */
function hideFromLessonToLesson() {
  const changed = changeDetector();
  let opened = false;
  subscribe(() => {
    if (!state.ui.ready || !stepOf(state.scene)) return;
    if (!opened && forThisTab("hiding") && !guessing()) toggle();
    opened = true;
    if (changed(guessing())) forThisTab("hiding", guessing());
  });
}

export function startGuessing() {
  Object.assign(commands, { reveal: toggle, stopHiding });
  commands.guess = (box) => adjust({ concealed: box.checked });
  hideFromLessonToLesson();
  subscribe(() => {
    hideAtOnce();
    const reveal = guessing() ? (answerHidden() ? "Reveal" : "Hide again") : null;
    if (state.ui.reveal !== reveal) adjust({ "ui.reveal": reveal });
  });
}
