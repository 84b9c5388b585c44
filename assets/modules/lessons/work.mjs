// Keeps each step as the learner left it. A scene from a link never replaces that work unasked.

import { required } from "../core/dom.mjs";
import { loadProgress, saveProgress } from "../core/storage.mjs";
import {
  changeDetector,
  replaceScene,
  setState,
  state,
  stepOf,
  subscribe,
} from "../core/store.mjs";
import { concealment, isGuessing } from "../sharing/guessing.mjs";
import { pageLesson, placeOf } from "./addresses.mjs";
import { ignorePendingReply } from "./reply.mjs";

/** The learner's own scenes on this visit, by step. @type {Map<number, Scene>} */
const own = new Map();
/** Scenes that an address brought, until they become the learner's. @type {Map<number, Scene>} */
const fromLinks = new Map();
/** Those shown in front of earlier work. Undo can bring them back. @type {WeakSet<Scene>} */
const inFrontOfWork = new WeakSet();

/** @param {number} number */
const nameOf = (number) => `lessons/${pageLesson().slug}/${number}`;

/** @param {Scene} scene The result is text. Zooming and hiding the answer are not work. */
function workIn({ viewport, concealed, teaching, ...rest }) {
  return JSON.stringify(rest, (_, value) => value ?? undefined);
}

/** @param {Scene} scene */
export const isWork = (scene) => workIn(scene) !== workIn(required(stepOf(scene)).scene);

/**
 * @param {number} number
 * @returns {Scene | undefined}
 */
export const ownScene = (number) =>
  own.get(number) ?? loadProgress(nameOf(number), pageLesson().steps[number].edition);

/**
 * @param {number} number
 * @returns {Scene} What the step last showed, or else how it starts.
 */
export const sceneAsLeft = (number) =>
  fromLinks.get(number) ?? ownScene(number) ?? pageLesson().steps[number].scene;

/**
 * @param {Scene} scene
 * @returns {Scene} A copy, with the answer hidden if the room is guessing.
 */
export function withConcealment(scene) {
  const { concealed, guess_first } = concealment(scene, isGuessing());
  return { ...scene, concealed, teaching: { ...scene.teaching, guess_first } };
}

/** @param {Scene} scene */
export const markAsLinked = (scene) => fromLinks.set(placeOf(scene).step, scene);

/** @param {number} number */
export const unmarkAsLinked = (number) => fromLinks.delete(number);

/** For a page that the browser restores from its cache: the learner may have worked since. */
export const forgetVisit = () => own.clear();

/**
 * A linked scene becomes the learner's with their first edit, unless that would replace work.
 * @param {Scene} scene
 * @returns {boolean} Whether it stands in front of earlier work.
 */
function reviewLinked(scene) {
  const { step } = placeOf(scene);
  const earlier = ownScene(step);
  const worked = earlier !== undefined && isWork(earlier);
  const hidesWork = worked && workIn(scene) !== workIn(earlier);
  if (hidesWork) inFrontOfWork.add(scene);
  if (hidesWork || (!worked && workIn(scene) === workIn(required(fromLinks.get(step)))))
    markAsLinked(scene);
  else unmarkAsLinked(step);
  return hidesWork;
}

function keepStep() {
  const { scene } = state;
  const { step } = placeOf(scene);
  if (inFrontOfWork.has(scene)) markAsLinked(scene);
  setState({ "ui.earlierWork": fromLinks.has(step) && reviewLinked(scene) });
  const isOwn = !fromLinks.has(step);
  // A reload and the browser's Back tell the learner's own address from a link by this.
  if (history.state?.isOwn !== isOwn) history.replaceState({ isOwn }, "");
  if (!isOwn) return;
  own.set(step, scene);
  saveProgress(nameOf(step), isWork(scene) ? scene : null, required(stepOf(scene)).edition);
}

/** @satisfies {Commands} */
export const workCommands = {
  openEarlierWork() {
    const { step } = placeOf(state.scene);
    unmarkAsLinked(step);
    ignorePendingReply();
    replaceScene(withConcealment(required(ownScene(step))));
  },
  replaceEarlierWork() {
    unmarkAsLinked(placeOf(state.scene).step);
    replaceScene({ ...state.scene });
  },
};

export function startLessonWork() {
  const changed = changeDetector();
  /** What was on show when a link began to open. @type {Scene | null} */
  let beforeLink = null;
  subscribe(() => {
    const { scene, ui } = state;
    if (ui.link?.fragment) beforeLink ??= scene;
    if (!ui.ready || ui.link || ui.gesture) return;
    const linked = beforeLink && beforeLink !== scene;
    beforeLink = null;
    if (!stepOf(scene)) return;
    if (linked) markAsLinked(scene);
    if (changed(scene, history.state?.isOwn)) keepStep();
  });
}
