// A lesson's sliders: they may stop at listed values, end where the step says, and play.

import { commands, setText } from "../core/controls.mjs";
import { adjust, edit, read, state, subscribe } from "../core/store.mjs";

const PLAY_MS = 6000;
const LONGEST_BEAT_MS = 1000;

/** @type {{button: HTMLElement, timer: number} | null} */
let playing = null;

/** @returns {HTMLInputElement | null} None while the controls are still the last step's. */
export const firstSlider = () =>
  document.querySelector("#lesson-controls:not([inert]) [data-slides]");

/** @param {HTMLInputElement} slider */
const stopsOf = (slider) => JSON.parse(slider.dataset.stops ?? "null");

/** @param {HTMLInputElement} slider */
function take(slider) {
  const position = slider.valueAsNumber;
  if (state.ui.gesture) adjust({ "ui.moving": true });
  edit({ [slider.dataset.slides]: stopsOf(slider)?.[position] ?? position });
}

/** @param {HTMLInputElement} slider */
function show(slider) {
  const { slides: path, unit } = slider.dataset;
  const value = read(path);
  if (typeof value !== "number") return;
  slider.max = state.ui.ends?.[path] ?? slider.max;
  slider.value = stopsOf(slider)?.indexOf(value) ?? value;
  const text = Math.min(value, state.ui.ends?.[path] ?? value).toLocaleString("en") + unit;
  slider.setAttribute("aria-valuetext", text);
  setText(slider.previousElementSibling, text);
}

export function pause() {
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
export function nudge(by, round = false) {
  const slider = firstSlider();
  const [end, otherEnd] = by > 0 ? [slider.max, slider.min] : [slider.min, slider.max];
  if (round && slider.value === end) slider.value = otherEnd;
  else slider.stepUp(by);
  pause();
  take(slider);
}

/** @param {HTMLElement} button */
function play(button) {
  if (playing) return pause();
  const slider = button.parentElement.querySelector("input");
  const atEnd = () => slider.valueAsNumber >= Number(slider.max);
  const advance = () => {
    if (!slider.isConnected) return pause();
    // A slow network stretches the show rather than skipping part of it.
    if (document.querySelector("[aria-busy=true]")) return;
    if (atEnd()) slider.value = slider.min;
    else slider.stepUp();
    take(slider);
    if (atEnd()) pause();
  };
  const beat = Math.min(LONGEST_BEAT_MS, (PLAY_MS * slider.step) / (slider.max - slider.min));
  playing = { button, timer: setInterval(advance, beat) };
  setText(button, "Pause");
  advance();
}

export function startLessonSliders() {
  const holder = document.getElementById("lesson-controls");
  const showAll = () => holder.querySelectorAll("[data-slides]").forEach(show);
  Object.assign(commands, {
    playSlider: play,
    slideOn: () => nudge(1, true),
    slideBack: () => nudge(-1, true),
  });
  holder.addEventListener("input", ({ target }) => {
    if (!target.dataset.slides) return;
    pause();
    if (!holder.inert) take(target);
  });
  new MutationObserver(showAll).observe(holder, { childList: true, subtree: true });
  subscribe(showAll);
}
