// Which steps are done, and where to continue: ticks on the step numbers and on the list of lessons.

import { byId, findAll, required } from "../core/dom.mjs";
import { clearProgress, loadProgress, saveProgress } from "../core/storage.mjs";
import { pageData, setState } from "../core/store.mjs";
import { pageLesson } from "./addresses.mjs";

const LAST_LESSON = "lessons/last";
const FORGET = "Remove your progress and your work in all lessons from this browser?";

/**
 * @param {string} slug
 * @returns {{step?: number, done?: Record<number, true>}} The last step shown, and those done.
 */
const progressIn = (slug) => loadProgress(`lessons/${slug}`) ?? {};

/** Also held here, for when storage is blocked. @type {Record<number, true>} */
let done = {};

function showTicks() {
  done = { ...done, ...progressIn(pageLesson().slug).done };
  for (const button of findAll("#lesson-steps [data-step]")) {
    button.classList.toggle("done", Number(button.dataset.step) in done);
    button.ariaDescription = Number(button.dataset.step) in done ? "Done" : null;
  }
}

/**
 * A step is done once its goal is met, or once it is read if it has none.
 * @param {CustomEvent<PanelReply>} event
 */
function noteReply({ detail: { step, hidden, reshaped } }) {
  if (!step) return;
  const { slug, steps } = pageLesson();
  if (steps[step].hasGoal ? reshaped?.["lesson.met"] : !hidden) done[step] = true;
  showTicks();
  saveProgress(`lessons/${slug}`, { step, done });
  saveProgress(LAST_LESSON, slug);
}

function showCourse() {
  const lessons = required(pageData.course).map(({ slug, title, steps, core }) => {
    const { step, done } = progressIn(slug);
    const count = Array.from({ length: steps }, (_, i) => done?.[i + 1]).filter(Boolean).length;
    const finished = count === steps;
    const begun = `${count} of ${steps} steps done · Continue`;
    const note = finished ? "✓ Done" : step ? begun : `${steps} steps`;
    return { slug, title, core, done, finished, note, step: finished ? 1 : step };
  });
  const last = lessons.findIndex(({ slug }) => slug === loadProgress(LAST_LESSON));
  // The last lesson if it is unfinished, then the rest of the core path, and then the others.
  const onward = [...lessons.slice(last), ...lessons];
  const inTurn = [onward[0], ...onward.filter(({ core }) => core), ...onward];
  const next = inTurn.find(({ finished }) => !finished);
  setState({
    "ui.course": Object.fromEntries(lessons.map((lesson) => [lesson.slug, lesson])),
    "ui.begun": last >= 0,
    "ui.onward":
      last >= 0 && next ? { href: `lessons/${next.slug}`, text: `Continue: ${next.title}` } : null,
  });
}

export function forgetProgress() {
  if (confirm(FORGET)) clearProgress("lessons/");
  showCourse();
}

export function startCourseProgress() {
  for (const type of ["pageshow", "storage"]) addEventListener(type, showCourse);
  showCourse();
}

export function startLessonProgress() {
  document.addEventListener("panel-reply", noteReply);
  const steps = byId("lesson-steps");
  new MutationObserver(showTicks).observe(steps, { childList: true, subtree: true });
}
