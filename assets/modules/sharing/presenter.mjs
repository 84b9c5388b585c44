// The presenter view: full screen, and keys that a clicker can send.

import { commands } from "../core/controls.mjs";
import { forThisTab } from "../core/storage.mjs";
import { adjust, allowed, edit, state, subscribe } from "../core/store.mjs";
import { firstSlider, nudge } from "../lessons/sliders.mjs";
import { typing } from "../stage/keys.mjs";
import { answerHidden, guessing } from "./guessing.mjs";

/** Where it is refused, as on an iPhone, the view still fills the window. */
function fillScreen() {
  if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
}

/** @param {boolean} presenting */
function present(presenting) {
  adjust({ "ui.presenting": presenting, "ui.drawer": null });
  // So that a clicker runs on from one lesson into the next.
  forThisTab("presenting", presenting);
  if (presenting) fillScreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {number} step */
function changeK(step) {
  const most = Math.max(1, state.view.training ?? 1);
  const k = Math.min(state.scene.model.k, most) + step;
  if (allowed("k") && k >= 1 && k <= most) edit({ "model.k": k });
}

/** @param {number} step For k, or for the slider that a lesson step has in its place. */
function slide(step) {
  if (allowed("k") || !firstSlider()) changeK(step);
  else nudge(step);
}

/** A clicker has two buttons, so each does whatever comes next. */
function forward() {
  // A second press must not reveal a question that is still on its way.
  if (answerHidden() && ["loading", "hiding"].includes(document.body.dataset.step)) return;
  if (state.ui.quiz) commands[state.scene.concealed ? "passQuestion" : "nextQuestion"]();
  else if (guessing() && (answerHidden() || !state.scene.lesson)) commands.reveal();
  else if (state.scene.lesson) commands.nextStep();
  else changeK(1);
}

function back() {
  if (state.ui.quiz) commands.previousQuestion();
  else if (state.scene.lesson) commands.previousStep();
  else if (guessing() && !state.scene.concealed) commands.reveal();
  else changeK(-1);
}

const KEYS = {
  pagedown: forward,
  arrowright: forward,
  pageup: back,
  arrowleft: back,
  arrowup: () => slide(1),
  arrowdown: () => slide(-1),
  w: () => allowed("weighted") && edit({ "model.weighted": !state.scene.model.weighted }),
  r: () => commands.reveal(),
  // A clicker's "blank screen" button sends one of these.
  b: () => commands.reveal(),
  ".": () => commands.reveal(),
  1: () => commands.guessClass?.(0),
  2: () => commands.guessClass?.(1),
  3: () => commands.guessClass?.(2),
  s: () => state.scene.lesson && commands.solveStep(),
  q: () => commands.showCode(),
  escape: () => present(false),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key?.toLowerCase();
  if (!state.ui.presenting || event.ctrlKey || event.metaKey || event.altKey) return;
  if (state.ui.showingCode) return ["q", "pagedown", "pageup"].includes(key) && commands.hideCode();
  // Arrows stay with a slider, a menu or the stage's cursor, if the keyboard is working that.
  const steering = state.ui.cursor || event.target.matches?.("select, [type=range]:focus-visible");
  const theirs = key?.startsWith("arrow") ? steering || typing(event) : typing(event);
  if (!Object.hasOwn(KEYS, key) || (theirs && !key.startsWith("page"))) return;
  event.preventDefault();
  event.stopPropagation();
  // A new page can only ask for the screen back once a key is pressed.
  if (key !== "escape") fillScreen();
  KEYS[key]();
}

export function startPresenter() {
  const resumable = state.ui.page !== "lessons" && !state.ui.embedded;
  if (resumable && forThisTab("presenting")) adjust({ "ui.presenting": true });
  commands.present = () => present(!state.ui.presenting);
  document.addEventListener("keydown", onKey, { capture: true });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) present(false);
  });
  subscribe(() => {
    // A first visitor's screen stays plain.
    const { page, touched, presentable } = state.ui;
    const due = page === "playground" ? touched || location.hash : page !== "lessons";
    if (due && !presentable) adjust({ "ui.presentable": true });
  });
}
