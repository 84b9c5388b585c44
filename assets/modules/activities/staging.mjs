// Puts the open step on the stage, hidden while its answer is held back.

import { byId } from "../core/dom.mjs";
import { loadProgress, saveProgress } from "../core/storage.mjs";
import {
  borrowedSteps,
  changeDetector,
  resetScene,
  setState,
  state,
  subscribe,
} from "../core/store.mjs";
import { ignorePendingReply } from "../lessons/reply.mjs";
import { toData } from "../stage/frame.mjs";
import { currentStep, isOpen, isShown, play } from "./play.mjs";

/** The stage as each step was left on this visit, by stamp. @type {Map<string, Scene>} */
const left = new Map();
/** @type {PlayStep | undefined} */
let staged;

/** @param {PlayStep} step */
const openingOf = (step) => step.opening ?? step.written.scene;

const workName = () => `activities/${play().about.id}/stage`;

/** @param {PlayStep} step Whether the grey point and the model are still those of its question. */
export function isAsAsked(step) {
  const parts = (/** @type {Scene} */ { queries, model, points }) =>
    JSON.stringify([queries, model, points]);
  return (step.still && isOpen(step)) || parts(state.scene) === parts(openingOf(step));
}

/**
 * @param {PlayStep} step
 * @param {Scene} scene
 * @returns {Scene} With the controls and the hiding that the step has now.
 */
function inStep(step, scene) {
  const [opening, open] = [openingOf(step), isOpen(step)];
  return {
    ...withHiding(step, scene, open && step.hidden),
    ...ownPlaces(step),
    controls: open && step.still ? [] : opening.controls,
  };
}

/**
 * @param {PlayStep} step
 * @param {Scene} scene
 * @param {boolean} hidden
 * @returns {Scene}
 */
function withHiding(step, scene, hidden) {
  const opening = openingOf(step);
  const guess_first = opening.lesson ? hidden : opening.teaching.guess_first;
  const concealed = hidden || Boolean(step.lessonStep?.scene.concealed);
  return { ...scene, concealed, teaching: { ...scene.teaching, guess_first } };
}

/** @param {PlayStep} step As a student first sees it, whatever has been revealed here. */
export const unansweredScene = (step) => withHiding(step, openingOf(step), step.hidden);

/**
 * @param {PlayStep} step
 * @returns {Partial<Scene>} The student's answer as grey points, or the next place to classify.
 */
function ownPlaces(step) {
  const [answer, asked] = [play().answers[step.stamp], play().places[step.stamp]];
  const given = Array.isArray(answer) ? answer : [];
  /** @type {number[][]} */
  let places = [];
  if (step.question?.kind === "map" && asked) {
    const done = given.length / 3;
    places = isShown(step) ? asked.slice(0, done) : asked.slice(done, done + 1);
  } else if (isPlacing(step) && given.length) places = [given];
  else return {};
  const selected = places.length === 1 ? { query: 0 } : null;
  return { queries: places.map(([x, y]) => ({ x, y })), selected };
}

/** @param {PlayStep} step */
export const isPlacing = (step) => ["region", "spot"].includes(step.question?.kind ?? "");

/** @param {PlayStep} step With no controls, a question's stage is only to be looked at. */
export const isStill = (step) =>
  isOpen(step) &&
  (step.still || Boolean(step.written.question && openingOf(step).controls?.length === 0));

/** @param {PlayStep} step */
function toolFor(step) {
  if (step.lessonStep) return step.lessonStep.tool;
  if (!isStill(step)) return "classify";
  return isPlacing(step) && play().role !== "host" ? "place" : "look";
}

/** @param {PlayStep} step */
function keptScene(step) {
  if (step.still && isOpen(step)) return;
  return left.get(step.stamp) ?? loadProgress(workName(), step.stamp);
}

/**
 * Undo starts afresh each time, so that it can neither show an answer nor take one back.
 * @param {PlayStep} step
 * @param {Scene} scene
 */
function stage(step, scene) {
  const { lesson } = scene;
  if (lesson && step.lessonStep)
    borrowedSteps.set(`${lesson.slug}/${lesson.step}`, step.lessonStep);
  resetScene(inStep(step, scene));
  setState({
    "ui.tool": toolFor(step),
    "ui.touched": true,
    "ui.page": lesson ? "lesson" : "playground",
  });
}

export function forgetStages() {
  left.clear();
  saveProgress(workName(), null);
  staged = undefined;
}

/** @satisfies {Commands} */
export const stagingCommands = {
  resetStep() {
    ignorePendingReply();
    if (staged) stage(staged, openingOf(staged));
  },
};

/** @type {Record<"place", Tool>} */
export const activityTools = {
  place: {
    letsPageScroll: true,
    worksWithoutPoints: true,
    deletes: "nothing",
    press(at) {
      /** @type {Drag} */
      const put = (to) => setState({ queries: [toData(to)], selected: { query: 0 } });
      put(at);
      return put;
    },
  },
};

export function startStaging() {
  const [answerChanged, sceneChanged, turned] = [1, 2, 3].map(changeDetector);
  subscribe(() => {
    const step = currentStep();
    if (!state.ui.play) return;
    const { answers, places, at } = play();
    if (turned(at, step?.stamp) && staged && byId("activity-bar").getBoundingClientRect().top < 0)
      byId("activity-bar").scrollIntoView();
    if (!step) return;
    const changed = answerChanged(
      isShown(step),
      places[step.stamp],
      step.still && answers[step.stamp],
    );
    if (step.stamp !== staged?.stamp) {
      if (staged) left.set(staged.stamp, state.scene);
      ignorePendingReply();
      stage(step, keptScene(step) ?? openingOf(step));
      setState({ "ui.drawer": null, "ui.notice": null });
    } else if (changed)
      stage(
        step,
        step.still && isOpen(step)
          ? { ...openingOf(step), viewport: state.scene.viewport }
          : state.scene,
      );
    staged = step;
    if (state.ui.canUndo && !state.ui.gesture && sceneChanged(state.scene))
      saveProgress(workName(), state.scene, step.stamp);
  });
}
