// Turns the steps of a lesson, and keeps the address in step. Python fills them.

import { closestTo, findAll } from "../core/dom.mjs";
import { shrinkFigure } from "../core/figures.mjs";
import {
  changeDetector,
  pageData,
  replaceScene,
  resetScene,
  setState,
  setWithUndo,
  state,
  stepOf,
  subscribe,
} from "../core/store.mjs";
import { isAnswerHidden } from "../sharing/guessing.mjs";
import { stageCommands } from "../stage/commands.mjs";
import { addressOf, linkTo, pageLesson, placeOf } from "./addresses.mjs";
import { addNoise, awaitTable, startOwnTable } from "./own-table.mjs";
import { forgetProgress, startCourseProgress, startLessonProgress } from "./progress.mjs";
import { ignorePendingReply, startLessonReply, stepSolution } from "./reply.mjs";
import { pauseSlider, startLessonSliders } from "./sliders.mjs";
import { startInk } from "./tools.mjs";
import {
  forgetVisit,
  isWork,
  markAsLinked,
  ownScene,
  sceneAsLeft,
  startLessonWork,
  unmarkAsLinked,
  withConcealment,
} from "./work.mjs";

/**
 * An untouched step keeps its plain address.
 * @param {Scene} scene
 */
const isTouched = (scene) => isWork(scene) || scene.teaching.guess_first;

/** @param {number} number */
function showStep(number) {
  const scene = withConcealment(sceneAsLeft(number));
  resetScene(scene);
  awaitTable(null);
  setState({ "ui.touched": isTouched(scene), "ui.notice": null, "ui.link": null });
  // On a phone the way onward is far below the title.
  findAll(".lesson-title")[0].scrollIntoView({ block: "nearest" });
}

/** @param {number} number */
function openStep(number) {
  const { scene } = state;
  if (!scene.lesson || !pageData.lesson?.steps[number] || number === scene.lesson.step) return;
  history.pushState(null, "", addressOf({ ...scene.lesson, step: number }));
  const pressed = document.activeElement;
  // After two quick turns, the table is still that of the first step.
  const before = state.ui.turnedFrom ?? scene;
  showStep(number);
  awaitTable(before);
  queueMicrotask(() => pressed?.matches("[hidden], [disabled]") && focusOnward());
}

function restartStep() {
  const step = stepOf(state.scene);
  if (!step) return openStep(1);
  pauseSlider();
  ignorePendingReply();
  if (isWork(state.scene)) replaceScene(withConcealment(step.scene));
  else stageCommands.fit();
}

/** For when the button that was pressed goes away, which would strand the keyboard. */
function focusOnward() {
  findAll("#lesson-steps .primary:not([hidden])")[0]?.focus({ preventScroll: true });
}

/** @param {number} by */
export function turnStep(by) {
  const { lesson } = state.scene;
  if (lesson && pageData.lesson?.steps[lesson.step + by]) openStep(lesson.step + by);
  else if (lesson && by > 0) findAll("#lesson-steps a")[0]?.click();
}

/** The learner's own address shows the step as they last left it, even if its fragment is older. */
function followHistory() {
  const fragment = location.hash.slice(1);
  const number = Number(new URLSearchParams(location.search).get("step") ?? 1);
  const step = pageLesson().steps[number];
  const isOwn = step && history.state?.isOwn && ownScene(number);
  if (fragment && !isOwn) return setState({ "ui.link": { fragment } });
  if (!step) return;
  if (isOwn) unmarkAsLinked(number);
  else markAsLinked(step.scene);
  history.replaceState(history.state, "", addressOf(placeOf(step.scene)));
  showStep(number);
}

/**
 * Links within the course continue the learner's work. A plain address is what Share sends, so it
 * shows the step as it starts.
 * @param {Event} event
 */
function rewriteCourseLink(event) {
  /** @type {HTMLAnchorElement | null} */
  const link = closestTo(event, ":is(#course, #lesson-steps) a[href*='lessons/']");
  if (!link) return;
  const search = new URLSearchParams(link.search);
  search.set("continue", String(state.ui.course[link.pathname.split("/").at(-1) ?? ""]?.step ?? 1));
  link.search = String(search);
}

/** Choose the page's first scene, before address.mjs opens it or the fragment. */
function chooseFirstScene() {
  const address = new URL(location.href);
  const { searchParams: search } = address;
  const continued = pageLesson().steps[Number(search.get("continue"))]?.scene.lesson?.step;
  const { steps } = pageLesson();
  const asked = Number.parseInt(search.get("step") ?? "", 10) || 1;
  const first = steps[Math.min(Math.max(asked, 1), Object.keys(steps).length)].scene;
  state.scene = first;
  const reloaded = history.state?.isOwn && ownScene(placeOf(first).step);
  const scene = reloaded || (continued && withConcealment(sceneAsLeft(continued)));
  if (scene) setState({ ...scene, "ui.touched": isTouched(scene) });
  else markAsLinked(first);
  search.delete("continue");
  if (scene) address.hash = "";
  history.replaceState(history.state, "", address);
}

/** Set up the page for the scene's step, wherever the scene came from. */
async function setUpStep() {
  const { scene } = state;
  const { lesson } = scene;
  if (lesson && lesson.slug !== pageData.lesson?.slug && !stepOf(scene)) {
    return location.replace(await linkTo(addressOf(lesson), scene));
  }
  if (!pageData.lesson && !state.ui.play) return;
  const step = stepOf(scene);
  pauseSlider();
  shrinkFigure();
  document.body.dataset.points = step?.faint ? "faint" : "";
  document.body.dataset.axes = step?.axes === false ? "off" : "";
  if (pageData.lesson) {
    document.title = [step?.title, lesson && pageData.lesson.title, "KNN Playground"]
      .filter(Boolean)
      .join(" · ");
    if (lesson && step) history.replaceState(history.state, "", addressOf(lesson) + location.hash);
    setState({ "ui.page": lesson ? "lesson" : "playground", "ui.tool": step?.tool ?? "classify" });
  }
  setState({
    "ui.brush": step?.brush ?? 0,
    "ui.ends": null,
    "ui.guessFirst": false,
    "ui.problems": { ...state.ui.problems, lesson: null },
  });
}

async function leaveLesson() {
  const scene = {
    ...state.scene,
    ...stepOf(state.scene)?.playground,
    lesson: null,
    controls: null,
    concealed: isAnswerHidden(),
  };
  location.assign(await linkTo("./", scene));
}

export function solveStep() {
  setWithUndo(stepSolution());
  focusOnward();
}

/** @satisfies {Commands} */
export const lessonCommands = {
  nextStep: () => turnStep(1),
  previousStep: () => turnStep(-1),
  openStep: (button) => openStep(Number(button.dataset.step)),
  restartStep,
  leaveLesson,
  solveStep,
  addNoise,
  forgetProgress,
};

export function startLessons() {
  if (pageData.lesson) chooseFirstScene();
  const [placeChanged, layoutChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    const { lesson } = state.scene;
    if (placeChanged(lesson?.slug, lesson?.step)) setUpStep();
    const own = stepOf(state.scene)?.layout ?? "";
    // A hidden answer has no chart, so the stage takes its room.
    const layout = own === "chart" && isAnswerHidden() ? "stage" : own;
    if (layoutChanged(layout)) document.body.dataset.layout = layout;
  });
  for (const type of ["click", "auxclick"]) document.addEventListener(type, rewriteCourseLink);
  if (pageData.course) {
    document.title = "Lessons · KNN Playground";
    startCourseProgress();
  }
  // An activity can bring a lesson's step to any page.
  startLessonReply();
  startLessonSliders();
  startInk();
  if (!pageData.lesson) return;
  addEventListener("popstate", followHistory);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    forgetVisit();
    followHistory();
  });
  startLessonWork();
  startOwnTable();
  startLessonProgress();
}
