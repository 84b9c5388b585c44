// The presenter view: full screen, and keys that a clicker can send.

import { closestTo, isTyping } from "../core/dom.mjs";
import { tabFlag } from "../core/storage.mjs";
import {
  changeDetector,
  isOffered,
  setState,
  setWithUndo,
  state,
  subscribe,
} from "../core/store.mjs";
import { isAnswerHidden, isGuessing, toggleAnswer } from "../sharing/guessing.mjs";
import { shareCommands } from "../sharing/share.mjs";
import { showLastIdea, startIdeas, turnIdea } from "./ideas.mjs";

const DOUBLE_PRESS_MS = 700;
const SLIDE = { width: 1280, height: 720 };

/**
 * What the keys do in a lesson and in an activity. Those features give it, through main.mjs.
 * @typedef {object} Steering
 * @property {(by: 1 | -1) => void} turnStep
 * @property {(by: 1 | -1) => void} nudgeSlider
 * @property {() => void} solveStep
 * @property {ActivityKeys} activity
 */

/** Where it is refused, as on an iPhone, the view still fills the window. */
function fillScreen() {
  if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
}

/** @param {boolean} presenting */
function present(presenting) {
  setState({ "ui.presenting": presenting, "ui.presenterHelp": false, "ui.drawer": null });
  // So that a clicker runs on from one lesson into the next.
  tabFlag("presenting", presenting);
  if (presenting) fillScreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {number} step */
function changeK(step) {
  const most = Math.max(1, state.view.training);
  const k = Math.min(state.scene.model.k, most) + step;
  if (isOffered("k") && k >= 1 && k <= most) setWithUndo({ "model.k": k });
}

const toggleHelp = () => setState({ "ui.presenterHelp": !state.ui.presenterHelp });

/** A projector of any resolution shows the same slide. */
function scaleSlide() {
  const scale = Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height);
  if (state.ui.presenting) document.documentElement.style.setProperty("--slide", String(scale));
}

/** @type {Record<string, () => unknown>} */
let keys = {};

/** @satisfies {Commands} */
export const presenterCommands = {
  present: () => present(!state.ui.presenting),
  togglePresenterHelp: toggleHelp,
  nextSlide: () => keys.pagedown(),
  previousSlide: () => keys.pageup(),
};

/**
 * @param {Steering} steering
 * @returns {Record<string, () => unknown>} What each key does.
 */
function presenterKeys({ turnStep, nudgeSlider, solveStep, activity }) {
  /** @param {1 | -1} by For k, or for the slider that a lesson step has in its place. */
  const slide = (by) => (isOffered("k") ? changeK(by) : nudgeSlider(by));
  const reveal = () => (state.ui.play && activity.toggleAnswer()) || toggleAnswer();
  let turnedAt = Number.NEGATIVE_INFINITY;
  // A clicker has two buttons, so each does whatever comes next.
  const forward = () => {
    const isHidden = isGuessing() && isAnswerHidden();
    const isHeldBack = isHidden || activity.canReveal();
    // A second press must not reveal a question that nobody has read yet.
    const isLoading = ["loading", "hiding"].includes(document.body.dataset.step ?? "");
    if (isHeldBack && (isLoading || performance.now() - turnedAt < DOUBLE_PRESS_MS)) return;
    if (turnIdea(1)) return;
    if (isHeldBack) return isHidden ? toggleAnswer() : activity.toggleAnswer();
    if (state.ui.play) activity.turn(1);
    else if (state.scene.lesson) turnStep(1);
    else if (isGuessing()) toggleAnswer();
    else return changeK(1);
    turnedAt = performance.now();
  };
  const back = () => {
    if (turnIdea(-1)) return;
    if (state.ui.play) activity.turn(-1);
    else if (state.scene.lesson) turnStep(-1);
    else if (isGuessing() && !state.scene.concealed) reveal();
    else changeK(-1);
  };
  return {
    pagedown: forward,
    arrowright: forward,
    pageup: back,
    arrowleft: back,
    arrowup: () => slide(1),
    arrowdown: () => slide(-1),
    w: () =>
      isOffered("weighted") && setWithUndo({ "model.weighted": !state.scene.model.weighted }),
    r: reveal,
    // A clicker's "blank screen" button sends one of these.
    b: reveal,
    ".": reveal,
    ...Object.fromEntries([..."12345678"].map((key, i) => [key, () => activity.choose(i)])),
    s() {
      if (!state.scene.lesson) return;
      solveStep();
      showLastIdea();
    },
    "?": toggleHelp,
    q: () => shareCommands.showCode(),
    escape: () => present(false),
  };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key?.toLowerCase();
  if (!state.ui.presenting || event.ctrlKey || event.metaKey || event.altKey) return;
  if (state.ui.showingCode)
    return ["q", "pagedown", "pageup"].includes(key) && shareCommands.hideCode();
  // Arrows stay with a slider, a menu or the stage's cursor, if the keyboard is working that.
  const inControl = state.ui.cursor || closestTo(event, "select, [type=range]:focus-visible");
  const theirs = key?.startsWith("arrow") ? inControl || isTyping(event) : isTyping(event);
  if (!Object.hasOwn(keys, key) || (theirs && !key.startsWith("page"))) return;
  event.preventDefault();
  event.stopPropagation();
  // A new page can only ask for the screen back once a key is pressed.
  if (key !== "escape") fillScreen();
  keys[key]();
}

/** @param {Steering} steering */
export function startPresenter(steering) {
  const resumable = !state.ui.stageless && !state.ui.embedded;
  if (resumable && tabFlag("presenting")) setState({ "ui.presenting": true });
  keys = presenterKeys(steering);
  document.addEventListener("keydown", onKey, { capture: true });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) present(false);
  });
  addEventListener("resize", scaleSlide);
  startIdeas();
  const changed = changeDetector();
  subscribe(() => {
    if (changed(state.ui.presenting, state.ui.presenterHelp)) {
      scaleSlide();
      document.body.toggleAttribute("data-help", state.ui.presenterHelp);
    }
    // A first visitor's screen stays plain.
    const { page, touched, presentable } = state.ui;
    const due = page === "playground" ? touched || location.hash : page === "lesson";
    if (due && !presentable) setState({ "ui.presentable": true });
  });
}
