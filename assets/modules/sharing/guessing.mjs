// Guess first: regions and answers stay hidden until they are revealed.

import { tabFlag } from "../core/storage.mjs";
import { changeDetector, notify, setState, state, stepOf, subscribe } from "../core/store.mjs";

/** Whether each new point or step hides its answer. An activity reveals its own. */
export function isGuessing() {
  const { scene, ui } = state;
  return Boolean(!ui.asking && (scene.teaching.guess_first || ui.guessFirst || isAnswerHidden()));
}

/** A lesson's step may conceal for reasons of its own, which is not hiding its answer. */
export function isAnswerHidden() {
  const { concealed, teaching, lesson } = state.scene;
  return concealed && (teaching.guess_first || !lesson);
}

/**
 * @param {Scene} scene
 * @param {boolean} guess_first
 * @returns {{concealed: boolean, guess_first: boolean}} For guessing first, or for not doing so.
 */
export const concealment = (scene, guess_first) => ({
  concealed: guess_first || Boolean(stepOf(scene)?.scene.concealed),
  guess_first,
});

export function toggleAnswer() {
  const hide = !isAnswerHidden();
  const { concealed } = concealment(state.scene, hide);
  // A step that always conceals is revealed by `guess_first` alone, so the page remembers that.
  const aside = concealed && !hide;
  setState({
    concealed,
    "teaching.guess_first": !aside,
    "ui.guessFirst": aside,
    "ui.touched": true,
  });
}

function stopHiding() {
  const { concealed } = concealment(state.scene, false);
  setState({ concealed, "teaching.guess_first": false, "ui.guessFirst": false });
}

/** The last view would give the answer away for as long as the next one takes to come. */
function hideAtOnce() {
  const { scene, view } = state;
  if (!scene.concealed || !(view.map || view.evidence || view.answers.some(Boolean))) return;
  state.view = { ...view, map: null, evidence: null, answers: [], notes: [] };
  notify();
}

/** Once a lesson's answer is hidden, every lesson in this tab opens hidden, until Stop hiding. */
function hideFromLessonToLesson() {
  const changed = changeDetector();
  let opened = false;
  subscribe(() => {
    if (!state.ui.ready || !stepOf(state.scene) || state.ui.play) return;
    if (!opened && tabFlag("hiding") && !isGuessing()) toggleAnswer();
    opened = true;
    if (changed(isGuessing())) tabFlag("hiding", isGuessing());
  });
}

/** @satisfies {Commands} */
export const guessingCommands = {
  reveal: toggleAnswer,
  stopHiding,
};

export function startGuessing() {
  hideFromLessonToLesson();
  subscribe(() => {
    hideAtOnce();
    const reveal = isGuessing() ? (isAnswerHidden() ? "Reveal" : "Hide again") : null;
    if (state.ui.reveal !== reveal) setState({ "ui.reveal": reveal });
  });
}
