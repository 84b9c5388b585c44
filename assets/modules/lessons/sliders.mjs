// A lesson's sliders: they may stop at listed values, end where the step says, and play.

import { byId, closestTo, findAll, required, setText } from "../core/dom.mjs";
import { setState, setWithUndo, state, subscribe, valueAt } from "../core/store.mjs";

const PLAY_MS = 6000;
const LONGEST_BEAT_MS = 1000;

/** @type {{button: HTMLElement, timer: number} | null} */
let playing = null;

/** @returns {HTMLInputElement | null} None while the controls are still the last step's. */
export const firstSlider = () =>
  document.querySelector("#lesson-controls:not([inert]) [data-slides]");

/** @type {(slider: HTMLInputElement) => number[] | null} */
const stopsOf = (slider) => JSON.parse(slider.dataset.stops ?? "null");

/** @param {HTMLInputElement} slider */
function takeValue(slider) {
  const position = slider.valueAsNumber;
  if (state.ui.gesture) setState({ "ui.moving": true });
  setWithUndo({ [required(slider.dataset.slides)]: stopsOf(slider)?.[position] ?? position });
}

/** @param {HTMLInputElement} slider */
function show(slider) {
  const { slides: path = "", unit } = slider.dataset;
  const value = valueAt(path);
  if (typeof value !== "number") return;
  slider.max = String(state.ui.ends?.[path] ?? slider.max);
  slider.value = String(stopsOf(slider)?.indexOf(value) ?? value);
  const text = Math.min(value, state.ui.ends?.[path] ?? value).toLocaleString("en") + unit;
  slider.setAttribute("aria-valuetext", text);
  setText(required(slider.closest("label")?.querySelector("b")), text);
}

export function pauseSlider() {
  if (!playing) return;
  clearInterval(playing.timer);
  setText(playing.button, "Play");
  playing = null;
}

/**
 * Move the step's first slider by one notch.
 * @param {1 | -1} by
 * @param {boolean} [round] Go on from the other end, rather than stop at this one.
 */
export function nudgeSlider(by, round = false) {
  const slider = firstSlider();
  if (!slider) return;
  const [end, otherEnd] = by > 0 ? [slider.max, slider.min] : [slider.min, slider.max];
  if (round && slider.value === end) slider.value = otherEnd;
  else slider.stepUp(by);
  pauseSlider();
  takeValue(slider);
}

/** @param {HTMLElement} button */
function play(button) {
  if (playing) return pauseSlider();
  const slider = required(button.parentElement?.querySelector("input"));
  const atEnd = () => slider.valueAsNumber >= Number(slider.max);
  const advance = () => {
    if (!slider.isConnected) return pauseSlider();
    // A slow network stretches the show rather than skipping part of it.
    if (document.querySelector("[aria-busy=true]")) return;
    if (atEnd()) slider.value = slider.min;
    else slider.stepUp();
    takeValue(slider);
    if (atEnd()) pauseSlider();
  };
  const notches = (Number(slider.max) - Number(slider.min)) / Number(slider.step);
  const beat = Math.min(LONGEST_BEAT_MS, PLAY_MS / notches);
  playing = { button, timer: setInterval(advance, beat) };
  setText(button, "Pause");
  advance();
}

/** @satisfies {Commands} */
export const sliderCommands = {
  playSlider: play,
  slideOn: () => nudgeSlider(1, true),
  slideBack: () => nudgeSlider(-1, true),
};

export function startLessonSliders() {
  const holder = byId("lesson-controls");
  const showAll = () =>
    /** @type {HTMLInputElement[]} */ (findAll("[data-slides]", holder)).forEach(show);
  holder.addEventListener("input", (event) => {
    /** @type {HTMLInputElement | null} */
    const slider = closestTo(event, "[data-slides]");
    if (!slider) return;
    pauseSlider();
    if (!holder.inert) takeValue(slider);
  });
  new MutationObserver(showAll).observe(holder, { childList: true, subtree: true });
  subscribe(showAll);
}
