// Takes what Python says about a step, and lets only the open step's parts show.

import { byId, findAll } from "../core/dom.mjs";
import { changeDetector, setState, state, subscribe } from "../core/store.mjs";
import { isAnswerHidden } from "../sharing/guessing.mjs";

const NO_RESULT = "This scene gives no result.";

/** The reply whose words, goal and charts are in the page. @type {Partial<StepReply>} */
let filled = {};
/** Whether the reply on its way is about work that has been put aside. */
let isOutdated = false;

/** @param {Partial<StepReply>} reply */
const isAboutOpenStep = ({ slug, step }) =>
  slug === state.scene.lesson?.slug && step === state.scene.lesson?.step;

/** @returns {"loading" | "hiding" | "refused" | "shown"} lessons.css shows the parts by this. */
function status() {
  if (!isAboutOpenStep(filled)) return "loading";
  if (state.ui.problems.lesson) return "refused";
  return filled.hidden === isAnswerHidden() ? "shown" : "hiding";
}

/** @returns {Changes} What "Show me" does. */
export const stepSolution = () => (status() === "shown" && filled.solution) || {};

/** Call this when the open step gets another scene, which must not inherit a met goal. */
export function ignorePendingReply() {
  isOutdated = findAll("[data-panel=lesson]")[0].getAttribute("aria-busy") === "true";
}

/** @param {CustomEvent<PanelReply>} event */
function takeReply({ detail }) {
  if (detail.step) filled = detail;
  if (detail.step && isAboutOpenStep(detail)) {
    setState({ "ui.ends": detail.ends, ...(!isOutdated && detail.reshaped) });
  }
  isOutdated = false;
}

/** Words or a table that grow by a line must not move a slider from under the pointer. */
function holdHeights() {
  for (const part of findAll(".lesson-words, .lesson-charts")) {
    part.style.height = state.ui.gesture ? `${part.getBoundingClientRect().height}px` : "";
  }
}

function show() {
  const [now, step] = [status(), state.scene.lesson?.step];
  const refused = state.ui.problems.lesson;
  const headline = refused ? NO_RESULT : now === "shown" ? filled.headline : "…";
  document.body.dataset.step = step ? now : "";
  byId("lesson-controls").inert = now === "loading";
  setState({
    "ui.headline": step ? headline : null,
    "ui.comingStep": `Step ${step}${refused ? "" : " is loading…"}`,
  });
}

export function startLessonReply() {
  document.addEventListener("panel-reply", takeReply);
  const [changed, gestureChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    const { scene, ui } = state;
    if (
      changed(filled, scene.lesson?.slug, scene.lesson?.step, isAnswerHidden(), ui.problems.lesson)
    )
      show();
    if (scene.lesson && gestureChanged(ui.gesture)) holdHeights();
    if (status() !== "shown" && state.marks.lesson)
      state.marks = { ...state.marks, lesson: undefined };
  });
}
