// Turns the steps of a lesson, and keeps the address in step. callbacks/lessons.py fills them.

import { commands } from "../core/controls.mjs";
import {
  adjust,
  begin,
  changeDetector,
  edit,
  replace,
  start,
  state,
  subscribe,
} from "../core/store.mjs";
import { answerHidden } from "../sharing/guessing.mjs";
import { addressOf, linkTo, stepOf } from "./addresses.mjs";
import { carryTable, startLessonTable } from "./own-table.mjs";
import { startCourseProgress, startLessonProgress } from "./progress.mjs";
import { overtakeReply, solution, startLessonReply } from "./reply.mjs";
import { pause, startLessonSliders } from "./sliders.mjs";
import { startLessonTools } from "./tools.mjs";
import * as work from "./work.mjs";

/**
 * An untouched step keeps its plain address.
 * @param {import("../core/store.mjs").Scene} scene
 */
const isTouched = (scene) => work.isWork(scene) || scene.teaching.guess_first;

/** @param {number} number */
function showStep(number) {
  const scene = work.asGuessed(work.sceneAsLeft(number));
  begin(scene);
  adjust({ "ui.touched": isTouched(scene), "ui.notice": null, "ui.link": null });
  // On a phone the way onward is far below the title.
  document.querySelector(".lesson-title").scrollIntoView({ block: "nearest" });
}

/** @param {number} number */
function openStep(number) {
  const { scene } = state;
  if (!scene.lesson || !start.lesson?.steps[number] || number === scene.lesson.step) return;
  history.pushState(null, "", addressOf({ ...scene.lesson, step: number }));
  const pressed = document.activeElement;
  showStep(number);
  carryTable(scene);
  queueMicrotask(() => (pressed.hidden || pressed.disabled) && focusOnward());
}

function restartStep() {
  const step = stepOf(state.scene);
  if (!step) return openStep(1);
  pause();
  overtakeReply();
  if (work.isWork(state.scene)) replace(work.asGuessed(step.scene));
  else commands.fit();
}

/** For when the button that was pressed goes away, which would strand the keyboard. */
function focusOnward() {
  document.querySelector("#lesson-steps .primary:not([hidden])")?.focus({ preventScroll: true });
}

/** @param {number} by */
function turn(by) {
  const { lesson } = state.scene;
  if (lesson && start.lesson?.steps[lesson.step + by]) openStep(lesson.step + by);
  else if (lesson && by > 0) document.querySelector("#lesson-steps a")?.click();
}

/** The learner's own address shows the step as they last left it, even if its fragment is older. */
function followHistory() {
  const fragment = location.hash.slice(1);
  const number = Number(new URLSearchParams(location.search).get("step") ?? 1);
  const step = start.lesson.steps[number];
  const isOwn = step && history.state?.isOwn && work.ownScene(number);
  if (fragment && !isOwn) return adjust({ "ui.link": { fragment } });
  if (!step) return;
  if (isOwn) work.giveBack(number);
  else work.borrow(step.scene);
  history.replaceState(history.state, "", addressOf(step.scene.lesson));
  showStep(number);
}

/**
 * Links within the course continue the learner's work. A plain address is what Share sends, so it
 * shows the step as it starts.
 * @param {MouseEvent} event
 */
function aimCourseLink({ target }) {
  const link = target.closest?.(":is(#course, #lesson-steps) a[href*='lessons/']");
  if (!link) return;
  const search = new URLSearchParams(link.search);
  search.set("continue", state.ui.course?.[link.pathname.split("/").pop()]?.step ?? 1);
  link.search = search;
}

/** Choose the page's first scene, before address.mjs opens it or the fragment. */
function chooseFirstScene() {
  const address = new URL(location.href);
  const { searchParams: search } = address;
  const continued = start.lesson.steps[Number(search.get("continue"))]?.scene.lesson.step;
  const reloaded = history.state?.isOwn && work.ownScene(start.scene.lesson.step);
  const scene = reloaded || (continued && work.asGuessed(work.sceneAsLeft(continued)));
  if (scene) adjust({ ...scene, "ui.touched": isTouched(scene) });
  else work.borrow(start.scene);
  search.delete("continue");
  if (scene) address.hash = "";
  history.replaceState(history.state, "", address);
}

/** Dress the page for the scene's step, wherever the scene came from. */
async function arrive() {
  const { scene } = state;
  const { lesson } = scene;
  if (lesson && lesson.slug !== start.lesson?.slug) {
    return location.replace(await linkTo(addressOf(lesson), scene));
  }
  if (!start.lesson) return;
  const step = stepOf(scene);
  pause();
  document.body.dataset.layout = step?.layout ?? "";
  document.body.dataset.points = step?.faint ? "faint" : "";
  document.body.dataset.axes = step?.axes === false ? "off" : "";
  document.title = [step?.title, lesson && start.lesson.title, "KNN Playground"]
    .filter(Boolean)
    .join(" · ");
  if (step) history.replaceState(history.state, "", addressOf(lesson) + location.hash);
  adjust({
    "ui.page": lesson ? "lesson" : "playground",
    "ui.tool": step?.tool ?? "classify",
    "ui.brush": step?.brush ?? 0,
    "ui.ends": null,
    "ui.guessFirst": false,
    "ui.problems.lesson": null,
  });
}

async function leaveLesson() {
  const scene = {
    ...state.scene,
    ...stepOf(state.scene)?.playground,
    lesson: null,
    controls: null,
    concealed: answerHidden(),
  };
  location.assign(await linkTo("./", scene));
}

export function startLessons() {
  Object.assign(commands, {
    nextStep: () => turn(1),
    previousStep: () => turn(-1),
    openStep: (button) => openStep(Number(button.dataset.step)),
    restartStep,
    leaveLesson,
    solveStep() {
      edit(solution());
      focusOnward();
    },
  });
  if (start.lesson) chooseFirstScene();
  const placeChanged = changeDetector();
  subscribe(() => {
    const { lesson } = state.scene;
    if (placeChanged(lesson?.slug, lesson?.step)) arrive();
  });
  for (const type of ["click", "auxclick"]) document.addEventListener(type, aimCourseLink);
  startLessonTable();
  if (start.course) {
    document.title = "Lessons · KNN Playground";
    startCourseProgress();
  }
  if (!start.lesson) return;
  addEventListener("popstate", followHistory);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    work.forgetVisit();
    followHistory();
  });
  // A picture that is all marks has no points to fit.
  commands.fit = () => adjust({ viewport: stepOf(state.scene)?.scene.viewport ?? null });
  work.startLessonWork();
  startLessonReply();
  startLessonProgress();
  startLessonSliders();
  startLessonTools();
}
