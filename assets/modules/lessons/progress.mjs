// Which steps are done, and where to continue: ticks on the step numbers and on the list of lessons.

import { commands } from "../core/controls.mjs";
import { forget, keep, recall } from "../core/storage.mjs";
import { adjust, start } from "../core/store.mjs";

const LAST_LESSON = "lessons/last";
const FORGET = "Remove your ticks and your work in every lesson from this browser?";

/**
 * @param {string} slug
 * @returns {{step?: number, done?: Record<number, true>}} The last step shown, and those done.
 */
const progressIn = (slug) => recall(`lessons/${slug}`) ?? {};

/** Also held here, for when storage is blocked. @type {Record<number, true>} */
let done = {};

function showTicks() {
  done = { ...done, ...progressIn(start.lesson.slug).done };
  for (const button of document.querySelectorAll("#lesson-steps [data-step]")) {
    button.classList.toggle("done", button.dataset.step in done);
    button.ariaDescription = button.dataset.step in done ? "Done" : null;
  }
}

/**
 * A step is done once its goal is met, or once it is read if it has none.
 * @param {CustomEvent} event
 */
function noteReply({ detail: { step, hidden, reshaped } }) {
  if (!step) return;
  const { slug, steps } = start.lesson;
  if (steps[step].hasGoal ? reshaped["lesson.met"] : !hidden) done[step] = true;
  showTicks();
  keep(`lessons/${slug}`, { step, done });
  keep(LAST_LESSON, slug);
}

function showCourse() {
  const lessons = start.course.map(({ slug, title, steps }) => {
    const { step, done } = progressIn(slug);
    const count = Array.from({ length: steps }, (_, i) => done?.[i + 1]).filter(Boolean).length;
    const finished = count === steps;
    const begun = `${count} of ${steps} steps done · Continue`;
    const note = finished ? "✓ Done" : step ? begun : `${steps} steps`;
    return { slug, title, done, finished, note, step: finished ? 1 : step };
  });
  const last = lessons.findIndex(({ slug }) => slug === recall(LAST_LESSON));
  const next = [...lessons.slice(last), ...lessons].find(({ finished }) => !finished);
  adjust({
    "ui.course": Object.fromEntries(lessons.map((lesson) => [lesson.slug, lesson])),
    "ui.begun": last >= 0,
    "ui.onward": last >= 0 &&
      next && { href: `lessons/${next.slug}`, text: `Continue: ${next.title}` },
  });
}

export function startCourseProgress() {
  commands.forgetProgress = () => {
    if (confirm(FORGET)) forget("lessons/");
    showCourse();
  };
  for (const type of ["pageshow", "storage"]) addEventListener(type, showCourse);
  showCourse();
}

export function startLessonProgress() {
  document.addEventListener("panel-reply", noteReply);
  const steps = document.getElementById("lesson-steps");
  new MutationObserver(showTicks).observe(steps, { childList: true, subtree: true });
}
