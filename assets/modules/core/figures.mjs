// Lets one figure fill the window. It stays the same element, so it goes on following the scene.

import { closestTo, findAll, required } from "./dom.mjs";

const enlarged = () => findAll(".figure[data-enlarged]")[0];

/** Hears a phone's Back button, where the browser offers that. @type {CloseWatcher | undefined} */
let backButton;

export function shrinkFigure() {
  enlarged()?.removeAttribute("data-enlarged");
  backButton?.destroy();
}

/** @param {HTMLElement} figure */
function toggle(figure) {
  const isLarge = figure !== enlarged();
  shrinkFigure();
  figure.toggleAttribute("data-enlarged", isLarge);
  findAll(isLarge ? ".close" : ".enlarge", figure)[0].focus({ preventScroll: true });
  if (!isLarge || !window.CloseWatcher) return;
  backButton = new window.CloseWatcher();
  backButton.addEventListener("close", shrinkFigure);
}

/** @satisfies {Commands} */
export const figureCommands = {
  enlargeFigure: (button) => toggle(required(button.closest("figure"))),
};

export function startFigures() {
  /** @param {KeyboardEvent} event */
  const closeOnEscape = (event) => {
    if (event.key !== "Escape" || !enlarged()) return;
    event.stopPropagation();
    toggle(enlarged());
  };
  addEventListener("keydown", closeOnEscape, { capture: true });
  // The browser's Back closes the figure, and where the browser allows it, does nothing else.
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.navigationType !== "traverse" || !enlarged()) return;
    event.preventDefault();
    toggle(enlarged());
  });
  // The keyboard must not work controls that the figure covers.
  document.addEventListener("focusin", (event) => {
    if (!closestTo(event, "[data-enlarged]")) shrinkFigure();
  });
}
