// Keeps each step as the learner left it. A scene from a link never replaces that work unasked.

import { commands } from "../core/controls.mjs";
import { keep, recall } from "../core/storage.mjs";
import { adjust, changeDetector, replace, start, state, subscribe } from "../core/store.mjs";
import { guessing, hiding } from "../sharing/guessing.mjs";
import { stepOf } from "./addresses.mjs";
import { overtakeReply } from "./reply.mjs";

/** @typedef {import("../core/store.mjs").Scene} Scene */

/** The learner's own scenes on this visit, by step. @type {Map<number, Scene>} */
const own = new Map();
/** Scenes that an address brought, until they become the learner's. @type {Map<number, Scene>} */
const borrowed = new Map();
/** Those shown in front of earlier work. Undo can bring them back. @type {WeakSet<Scene>} */
const rivals = new WeakSet();

const nameOf = (number) => `lessons/${start.lesson.slug}/${number}`;

/** @param {Scene} scene As text, without what is no work: the zoom, and hiding the answer. */
function essence({ viewport, concealed, teaching, ...rest }) {
  return JSON.stringify(
    [rest, teaching.title, teaching.question],
    (_, value) => value ?? undefined,
  );
}

/** @param {Scene} scene */
export const isWork = (scene) => essence(scene) !== essence(stepOf(scene).scene);

/**
 * @param {number} number
 * @returns {Scene | undefined}
 */
export const ownScene = (number) =>
  own.get(number) ?? recall(nameOf(number), start.lesson.steps[number].edition);

/**
 * @param {number} number
 * @returns {Scene} What the step last showed, or else how it starts.
 */
export const sceneAsLeft = (number) =>
  borrowed.get(number) ?? ownScene(number) ?? start.lesson.steps[number].scene;

/**
 * @param {Scene} scene
 * @returns {Scene} A copy, with the answer hidden if the room is guessing.
 */
export function asGuessed(scene) {
  const { concealed, guess_first } = hiding(scene, guessing());
  return { ...scene, concealed, teaching: { ...scene.teaching, guess_first } };
}

/** @param {Scene} scene */
export const borrow = (scene) => borrowed.set(scene.lesson.step, scene);

/** @param {number} number */
export const giveBack = (number) => borrowed.delete(number);

/** For a page that the browser has kept asleep, while the learner worked in another. */
export const forgetVisit = () => own.clear();

/**
 * A borrowed scene becomes the learner's with their first edit, unless that would replace work.
 * @param {Scene} scene
 * @returns {boolean} Whether it stands in front of earlier work.
 */
function reviewBorrowed(scene) {
  const { step } = scene.lesson;
  const earlier = ownScene(step);
  const worked = Boolean(earlier) && isWork(earlier);
  const rival = worked && essence(scene) !== essence(earlier);
  if (rival) rivals.add(scene);
  if (rival || (!worked && essence(scene) === essence(borrowed.get(step)))) borrow(scene);
  else giveBack(step);
  return rival;
}

function keepStep() {
  const { scene } = state;
  const { step } = scene.lesson;
  if (rivals.has(scene)) borrow(scene);
  adjust({ "ui.earlierWork": borrowed.has(step) && reviewBorrowed(scene) });
  const isOwn = !borrowed.has(step);
  // A reload and the browser's Back tell the learner's own address from a link by this.
  if (history.state?.isOwn !== isOwn) history.replaceState({ isOwn }, "");
  if (!isOwn) return;
  own.set(step, scene);
  keep(nameOf(step), isWork(scene) ? scene : null, stepOf(scene).edition);
}

export function startLessonWork() {
  Object.assign(commands, {
    openEarlierWork() {
      const { step } = state.scene.lesson;
      giveBack(step);
      overtakeReply();
      replace(asGuessed(ownScene(step)));
    },
    replaceEarlierWork() {
      giveBack(state.scene.lesson.step);
      replace({ ...state.scene });
    },
  });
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
    if (linked) borrow(scene);
    if (changed(scene, history.state?.isOwn)) keepStep();
  });
}
