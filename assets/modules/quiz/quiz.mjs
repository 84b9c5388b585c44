// Walks through the quiz that figures/quiz.py put in the page. Progress is kept in the scene,
// and so in the address, and in this browser for the next visit.

import { commands } from "../core/controls.mjs";
import { keep, recall } from "../core/storage.mjs";
import { adjust, begin, changeDetector, start, state, subscribe } from "../core/store.mjs";
import { element, swatch } from "../stage/evidence.mjs";

const { questions = [], another, seed, edition } = start.quiz ?? {};
const AFTER_GUESSING = ["k", "weighted", "evidence"];

const KEPT = `quiz/${seed}`;

const byId = (id) => document.getElementById(id);

/** @returns {{question: number, guesses: (number | null)[]}} */
const place = () => state.scene.teaching.quiz;

/**
 * Start afresh each time, so that Undo cannot take a guess back.
 * @param {number} question
 * @param {(number | null)[]} guesses
 */
function go(question, guesses) {
  const answered = question < guesses.length;
  begin(questions[question].scene);
  adjust({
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

/** @param {number | null} slot The class that was guessed, if any. */
function guess(slot) {
  const { question, guesses } = place();
  if (question === guesses.length && (slot === null || questions[question].choices[slot])) {
    go(question, [...guesses, slot]);
    keepPlace();
  }
}

/** @param {number} step */
function turn(step) {
  const { question, guesses } = place();
  const to = question + step;
  if (!questions[to] || to > guesses.length) return;
  go(to, guesses);
  keepPlace();
}

/** A link from someone else, or an older address, must not replace the guesses that are kept. */
function keepPlace() {
  const { question, guesses } = place();
  const earlier = recall(KEPT, edition)?.guesses ?? [];
  if (earlier.every((slot, i) => slot === guesses[i])) keep(KEPT, { question, guesses }, edition);
}

function resume() {
  const kept = recall(KEPT, edition);
  if (!kept?.guesses.length) return;
  go(kept.question, kept.guesses);
  // address.mjs has yet to open the first scene, which would otherwise count as an edit.
  adjust({ "ui.quizResumed": true, "ui.ready": false });
}

function restart() {
  keep(KEPT, null);
  go(0, []);
}

function show() {
  const { question, guesses } = place();
  const asked = questions[question];
  const answered = question < guesses.length;
  const right = guesses.map((slot, i) => slot === questions[i].answer);
  const score = right.filter(Boolean).length;
  const finished = answered && question === questions.length - 1;
  const guessed = asked.choices[guesses[question]];
  const outcome = right[question] ? "Right." : guessed ? `Not ${guessed.name}.` : "No guess.";
  state.marks = { ...state.marks, quiz: answered ? [] : asked.marks };
  adjust({
    "ui.tool": answered ? "classify" : "look",
    "ui.headline": answered ? null : asked.prompt,
    "ui.quiz": {
      ...asked,
      another,
      heading: `Question ${question + 1} of ${questions.length}`,
      score: guesses.length ? `Score: ${score} of ${guesses.length}` : "",
      outcome: answered ? outcome : null,
      result: finished ? `You got ${score} of ${questions.length}.` : null,
    },
  });
  const choices = asked.choices.map((look, slot) =>
    element("button", { type: "button", onclick: () => guess(slot) }, swatch(look), look.name),
  );
  byId("quiz-choices").replaceChildren(...choices);
  const ticks = questions.map((_, i) => {
    const className = i < right.length ? (right[i] ? "right" : "wrong") : "";
    return element("i", { className, ariaCurrent: String(i === question) });
  });
  byId("quiz-progress").replaceChildren(...ticks);
}

export function startQuiz() {
  if (!start.quiz) return;
  Object.assign(commands, {
    guessClass: guess,
    passQuestion: () => guess(null),
    nextQuestion: () => turn(1),
    previousQuestion: () => turn(-1),
    restartQuiz: restart,
  });
  if (!location.hash) resume();
  const changed = changeDetector();
  subscribe(() => {
    // A fragment from elsewhere has no place in this quiz.
    if (place()?.seed !== seed || place().question > place().guesses.length) go(0, []);
    if (changed(place())) show();
  });
}
