// Where the player is in an activity, and the moves that change that. It is all in `ui.play`.

import { required } from "../core/dom.mjs";
import { setState, state } from "../core/store.mjs";

/** Use this only while an activity is open. */
export const play = () => required(state.ui.play);

/** @returns {PlayStep | undefined} Nothing with no activity, and on its last page. */
export const currentStep = () => state.ui.play?.steps[state.ui.play.at];

/** @param {Partial<Play>} changes */
export const changePlay = (changes) => setState({ "ui.play": { ...play(), ...changes } });

/** @param {PlayStep} step */
export const isShown = (step) => Boolean(play().shown[step.stamp]);

/** @param {PlayStep | undefined} step Whether it still holds an answer back. */
export const isOpen = (step) => Boolean(step && (step.question || step.hidden) && !isShown(step));

/** @returns {PlayStep[]} Those with a question that the teacher wrote. */
export const questionSteps = () => play().steps.filter((step) => step.written.question);

/** Homework that keeps its answers back offers no Reveal, and so no room. */
export function mayTeach() {
  const { role, about } = play();
  return role === "host" || about.feedback || !about.for_students;
}

/** Only a student who works alone has a last page, with the receipt. */
export const lastPage = () =>
  play().count - (play().role === "alone" && questionSteps().length ? 0 : 1);

/**
 * @param {Playable} activity
 * @returns {Activity}
 */
export const documentOf = ({ about, steps }) => ({
  ...about,
  steps: steps.map((step) => step.written),
});

/**
 * @param {Playable} activity
 * @param {Partial<Play>} progress
 */
export function startPlaying(activity, progress) {
  const fresh = { role: "alone", at: 0, answers: {}, shown: {}, outcomes: {}, places: {} };
  const seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
  const count = activity.steps.length;
  const started = /** @type {Play} */ ({ ...fresh, seed, count, ...activity, ...progress });
  setState({ "ui.play": started, "ui.stageless": false, "ui.link": null, "ui.receipt": null });
  changePlay({ at: Math.min(started.at, lastPage()) });
}

/** @param {number} at */
export function goTo(at) {
  if (play().role !== "guest" && at >= 0 && at <= lastPage()) changePlay({ at });
}

/** @param {boolean} shown */
export function showAnswer(shown) {
  const step = currentStep();
  if (step && play().role !== "guest" && (mayTeach() || !step.written.question))
    changePlay({ shown: { ...play().shown, [step.stamp]: shown } });
}

/**
 * @param {StudentAnswer} value
 * @param {boolean} isWhole False while more of the answer is to come.
 */
export function giveAnswer(value, isWhole = true) {
  const [step, { role, about, answers, outcomes }] = [currentStep(), play()];
  if (!step || !isOpen(step) || role === "host") return;
  changePlay({
    answers: { ...answers, [step.stamp]: value },
    outcomes: { ...outcomes, [step.stamp]: undefined },
  });
  setState({ "ui.receipt": null });
  if (isWhole && role === "alone" && about.feedback) showAnswer(true);
}

/** @satisfies {Commands} */
export const playCommands = {
  nextActivityStep: () => goTo(play().at + 1),
  previousActivityStep: () => goTo(play().at - 1),
  goToStep: (button) => goTo(Number(button.dataset.at)),
  revealAnswer: () => showAnswer(true),
};
