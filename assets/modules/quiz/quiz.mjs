// Walks through the quiz that Python put in the page. Progress is kept in the scene,
// and so in the address, and in this browser for the next visit.

import { byId, createElement, required } from "../core/dom.mjs";
import { loadProgress, saveProgress } from "../core/storage.mjs";
import {
  changeDetector,
  pageData,
  resetScene,
  setState,
  state,
  subscribe,
} from "../core/store.mjs";
import { swatch } from "../stage/glyphs.mjs";

const AFTER_GUESSING = ["k", "weighted", "evidence"];

const quiz = () => required(pageData.quiz);
const place = () => required(state.scene.teaching.quiz);
const storageName = () => `quiz/${quiz().seed}`;

/** @returns {Omit<QuizPlace, "seed"> | undefined} */
const savedPlace = () => loadProgress(storageName(), quiz().edition);

/**
 * Start afresh each time, so that Undo cannot take a guess back.
 * @param {number} question
 * @param {(number | null)[]} guesses
 */
function openQuestion(question, guesses) {
  const { seed, questions } = quiz();
  const answered = question < guesses.length;
  resetScene(questions[question].scene);
  setState({
    "teaching.quiz": { seed, question, guesses },
    concealed: !answered,
    controls: answered ? AFTER_GUESSING : [],
    "ui.touched": true,
    "ui.quizResumed": false,
  });
  // The button that was pressed is about to go, and a screen reader should read what is new.
  const next = byId(answered ? "quiz-feedback" : "quiz-heading");
  requestAnimationFrame(() => next.focus({ preventScroll: true, focusVisible: false }));
  if (!answered) byId("verdict").scrollIntoView({ block: "nearest" });
}

/** @param {number | null} choice The class that was guessed, if any. */
export function guess(choice) {
  const { question, guesses } = place();
  if (
    question === guesses.length &&
    (choice === null || quiz().questions[question].choices[choice])
  ) {
    openQuestion(question, [...guesses, choice]);
    savePlace();
  }
}

/** @param {number} by */
export function turnQuestion(by) {
  const { question, guesses } = place();
  const to = question + by;
  if (!quiz().questions[to] || to > guesses.length) return;
  openQuestion(to, guesses);
  savePlace();
}

/** A link from someone else, or an older address, must not replace the guesses that are kept. */
function savePlace() {
  const { question, guesses } = place();
  const earlier = savedPlace()?.guesses ?? [];
  if (earlier.every((choice, i) => choice === guesses[i]))
    saveProgress(storageName(), { question, guesses }, quiz().edition);
}

function resume() {
  const kept = savedPlace();
  if (!kept?.guesses.length) return;
  openQuestion(kept.question, kept.guesses);
  // address.mjs has yet to open the first scene, which would otherwise count as an edit.
  setState({ "ui.quizResumed": true, "ui.ready": false });
}

function restart() {
  saveProgress(storageName(), null);
  openQuestion(0, []);
}

function show() {
  const { questions, another, scores } = quiz();
  const { question, guesses } = place();
  const asked = questions[question];
  const answered = question < guesses.length;
  const outcomes = guesses.map((choice, i) => {
    const { outcomes } = questions[i];
    return outcomes[choice ?? -1] ?? outcomes[outcomes.length - 1];
  });
  const right = outcomes.map((outcome) => outcome.right);
  const { score, result } = scores[right.length][right.filter(Boolean).length];
  state.marks = { ...state.marks, quiz: answered ? [] : asked.marks };
  setState({
    "ui.tool": answered ? "classify" : "look",
    "ui.headline": answered ? null : asked.prompt,
    "ui.quiz": {
      ...asked,
      another,
      score,
      outcome: outcomes[question]?.words ?? null,
      result: question === questions.length - 1 ? result : null,
    },
  });
  const choices = asked.choices.map((look, choice) =>
    createElement(
      "button",
      { type: "button", onclick: () => guess(choice) },
      swatch(look),
      look.name,
    ),
  );
  byId("quiz-choices").replaceChildren(...choices);
  const ticks = questions.map((_, i) => {
    const className = i < right.length ? (right[i] ? "right" : "wrong") : "";
    return createElement("i", { className, ariaCurrent: String(i === question) });
  });
  byId("quiz-progress").replaceChildren(...ticks);
}

/** @satisfies {Commands} */
export const quizCommands = { nextQuestion: () => turnQuestion(1), restartQuiz: restart };

export function startQuiz() {
  if (!pageData.quiz) return;
  if (!location.hash) resume();
  const changed = changeDetector();
  subscribe(() => {
    // A fragment from elsewhere has no place in this quiz.
    const { quiz: claimed } = state.scene.teaching;
    if (claimed?.seed !== quiz().seed || claimed.question > claimed.guesses.length)
      openQuestion(0, []);
    if (changed(place())) show();
  });
}
