// Says what the player's bar and cards show. Python has written every question and explanation.

import { byId, createElement, findAll } from "../core/dom.mjs";
import { changeDetector, setState, state, subscribe } from "../core/store.mjs";
import { formFor, isMapDone } from "./answering.mjs";
import { currentStep, isOpen, isShown, lastPage, mayTeach, play, questionSteps } from "./play.mjs";
import { isAsAsked, isStill } from "./staging.mjs";

// A longer question would not fit above the stage.
const HEADLINE_CHARACTERS = 76;
// The stage's own sentence is the answer to these questions. After any other, the question stays.
const ANSWERED_BY_STAGE = ["class", "prediction"];

function score() {
  const { outcomes, answers } = play();
  const marks = Object.keys(answers).map((stamp) => outcomes[stamp]?.right);
  const made = marks.filter((right) => typeof right === "boolean");
  return { right: made.filter(Boolean).length, of: made.length };
}

function ending() {
  const { right, of } = score();
  const open = questionSteps().filter((step) => !(step.stamp in play().answers));
  const numbers = open.map((step) => String(play().steps.indexOf(step) + 1));
  const others = questionSteps().length - open.length - of;
  return {
    isEnd: true,
    heading: "The end",
    result: of ? `You got ${right} of ${of}.` : "",
    unmarked:
      others > 0
        ? `${others} of your answers ${others > 1 ? "are" : "is"} for your teacher to read or mark.`
        : null,
    missing: open.length
      ? `No answer yet for step${open.length > 1 ? "s" : ""} ${new Intl.ListFormat("en").format(numbers)}.`
      : null,
  };
}

/** @param {PlayStep} step */
function stepCard(step) {
  const { at, count, role, answers, outcomes } = play();
  const { question, written, prompt } = step;
  const [open, outcome] = [isOpen(step), outcomes[step.stamp]];
  const isAsking = Boolean(question && open && (written.question || isAsAsked(step)));
  const isTold = question && isShown(step) && (written.question || step.stamp in answers);
  const hasStage = question?.kind !== "data" || role === "host";
  const isQuiz = role === "alone" && questionSteps().length === count;
  const isShort = (prompt?.length ?? 0) <= HEADLINE_CHARACTERS;
  // Once the student tries something, the stage's own sentence is needed again.
  const isOnQuestion =
    written.question &&
    (open || !ANSWERED_BY_STAGE.includes(written.question.kind)) &&
    !step.lessonStep &&
    isAsAsked(step);
  const roomsHeadline = state.scene.selected ? null : (state.ui.tally?.headline ?? null);
  const isAbove = isOnQuestion && hasStage && isShort && !roomsHeadline;
  const isBlank = step.still && (open || isOnQuestion);
  const mayReveal =
    role === "host" ||
    (role === "alone" && ((state.ui.presenting && mayTeach()) || !written.question));
  return {
    heading: count > 1 ? `${isQuiz ? "Question" : "Step"} ${at + 1} of ${count}` : "",
    words: written.words,
    headline: isAbove
      ? isMapDone(step)
        ? "That was the last place."
        : prompt
      : (roomsHeadline ?? (isBlank ? "" : null)),
    // On a page it stays in the card too, so that a slider does not move while it is dragged.
    prompt:
      written.question && !(isAbove && (isStill(step) || state.ui.presenting)) ? prompt : null,
    isAsking,
    ...(isAsking && formFor(step)),
    described: step.described,
    isShown: isTold,
    asked: written.question && !(isAbove && state.ui.presenting) ? prompt : null,
    outcome: outcome?.words ?? "…",
    // A slide does not repeat the sentence above its stage.
    reason: outcome?.reason?.replace((state.ui.presenting && state.view.verdict) || "", ""),
    see: written.see && role === "alone" && `lessons/${written.see}`,
    canReveal: open && mayReveal,
    canReset: state.ui.canUndo,
  };
}

function describe() {
  const [step, { at, about, role, answers }] = [currentStep(), play()];
  const { right, of } = score();
  const isWaiting = step && isOpen(step) && !(step.stamp in answers);
  const isSkip = step?.written.question && isWaiting && role === "alone";
  const isQuiz = step?.written.question && play().steps[at + 1]?.written.question;
  const onward = at + 1 === play().count ? "Finish" : isQuiz ? "Next question" : "Next";
  return {
    title: about.title,
    score: of && step && role === "alone" ? `Score: ${right} of ${of}` : "",
    mayTeach: mayTeach(),
    hasBack: at > 0,
    hasOthers: lastPage() > 0,
    canTurn: lastPage() > 0 || isOpen(step),
    next: at < lastPage() && (isSkip ? "Skip" : onward),
    isWaiting,
    ...(step ? stepCard(step) : ending()),
  };
}

function showTicks() {
  const { steps, at, outcomes, answers, role } = play();
  if (role === "guest") return;
  const holder = byId("activity-steps");
  if (holder.children.length !== steps.length)
    holder.replaceChildren(...steps.map(() => createElement("button", { type: "button" })));
  holder.classList.toggle("single", lastPage() === 0);
  findAll("button", holder).forEach((button, i) => {
    const { stamp } = steps[i];
    const right = stamp in answers ? outcomes[stamp]?.right : null;
    const mark = right ? "right" : right === false ? "wrong" : stamp in answers ? "answered" : "";
    Object.assign(button, { className: mark, textContent: i + 1 });
    button.setAttribute("aria-label", `Step ${i + 1}${mark && `, ${mark}`}`);
    button.setAttribute("aria-current", String(i === at));
    Object.assign(button.dataset, { command: "goToStep", at: i });
    if (i === at) holder.scrollLeft = button.offsetLeft - holder.clientWidth / 2;
  });
}

function showOnward() {
  const links = (play().onward ?? []).map(([text, href]) =>
    createElement("a", { href, className: "button" }, text),
  );
  byId("activity-onward").replaceChildren(...links);
}

/** The button that was pressed may go, and a screen reader should read what is new. */
function moveFocus() {
  const active = document.activeElement;
  const isLost = active === document.body || active?.closest("#activity-card [hidden]");
  const next = byId(state.ui.card?.isShown ? "activity-feedback" : "activity-heading");
  const isPastQuestion =
    active?.id === "activity-next" && play().role === "alone" && isOpen(currentStep());
  if (isLost || isPastQuestion) next.focus({ preventScroll: true, focusVisible: false });
}

export function startCard() {
  const [cardChanged, playChanged, moved, marksChanged] = [1, 2, 3, 4].map(changeDetector);
  subscribe(() => {
    if (!state.ui.play) return;
    const [card, step] = [describe(), currentStep()];
    const headline = "headline" in card ? card.headline : null;
    if (cardChanged(JSON.stringify(card), isOpen(step))) {
      setState({ "ui.card": card, "ui.question": headline, "ui.asking": isOpen(step) });
      byId("activity-next").className = card.isWaiting ? "" : "primary";
      document.title = [card.title, "KNN Playground"].filter(Boolean).join(" · ");
    }
    const marks = step && (isOpen(step) ? step.aids : play().outcomes[step.stamp]?.marks);
    if (marksChanged(marks)) state.marks = { ...state.marks, activity: marks };
    if (!playChanged(play())) return;
    const asks = step ? (step.question?.kind ?? "") : "end";
    Object.assign(document.body.dataset, {
      activity: play().role,
      asks,
      marks: step?.described ? "large" : "",
    });
    const isCardOnly = !step || (asks === "data" && play().role !== "host");
    document.body.classList.toggle("card-only", isCardOnly);
    showTicks();
    showOnward();
    if (moved(play().at, step && isShown(step))) requestAnimationFrame(moveFocus);
  });
}
