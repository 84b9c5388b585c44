// Takes what callbacks/lessons.py says about a step, and lets only the open step's parts show.

import { adjust, changeDetector, state, subscribe } from "../core/store.mjs";
import { answerHidden } from "../sharing/guessing.mjs";

const NO_RESULT = "This scene gives no result.";

/** The reply whose words, controls, goal and charts are in the page. */
let filled = {};
/** Whether the reply on its way is about work that has been put aside. */
let overtaken = false;

/** @returns {"loading" | "hiding" | "refused" | "shown"} lessons.css shows the parts by this. */
function status() {
  if (filled.step !== state.scene.lesson?.step) return "loading";
  if (state.ui.problems?.lesson) return "refused";
  return filled.hidden === answerHidden() ? "shown" : "hiding";
}

/** @returns {import("../core/store.mjs").Changes} What "Show me" does. */
export const solution = () => (status() === "shown" ? filled.solution : {});

/** Call this when the open step gets another scene, which must not inherit a met goal. */
export function overtakeReply() {
  overtaken = document.querySelector("[data-panel=lesson]").getAttribute("aria-busy") === "true";
}

/** @param {CustomEvent} event */
function takeReply({ detail }) {
  if (detail.step) filled = detail;
  if (detail.step && detail.step === state.scene.lesson?.step) {
    adjust({ "ui.ends": detail.ends, ...(!overtaken && detail.reshaped) });
  }
  overtaken = false;
}

/** Words or a table that grow by a line must not move a slider from under the pointer. */
function holdHeights() {
  for (const part of document.querySelectorAll(".lesson-words, .lesson-charts")) {
    part.style.height = state.ui.gesture ? `${part.getBoundingClientRect().height}px` : "";
  }
}

function show() {
  const [now, step] = [status(), state.scene.lesson?.step];
  const refused = state.ui.problems?.lesson;
  const headline = refused ? NO_RESULT : now === "shown" ? filled.headline : "…";
  document.body.dataset.step = step ? now : "";
  document.getElementById("lesson-controls").inert = now === "loading";
  adjust({
    "ui.headline": step ? headline : null,
    "ui.comingStep": `Step ${step}${refused ? "" : " is loading…"}`,
  });
}

export function startLessonReply() {
  document.addEventListener("panel-reply", takeReply);
  const [changed, gestureChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    const { scene, ui } = state;
    if (changed(filled, scene.lesson?.step, answerHidden(), ui.problems?.lesson)) show();
    if (scene.lesson && gestureChanged(ui.gesture)) holdHeights();
    if (status() !== "shown" && state.marks.lesson) state.marks = { ...state.marks, lesson: null };
  });
}
