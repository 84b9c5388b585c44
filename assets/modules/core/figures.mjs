// Lets one figure fill the window. It stays the same element, so it goes on following the scene.

import { closestTo, findAll, required } from "./dom.mjs";

const enlarged = () => findAll(".figure[data-enlarged]")[0];

/** @param {HTMLElement} figure */
function toggle(figure) {
  const isLarge = figure.toggleAttribute("data-enlarged");
  findAll(isLarge ? ".close" : ".enlarge", figure)[0].focus({ preventScroll: true });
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
  // The keyboard must not work controls that the figure covers.
  document.addEventListener("focusin", (event) => {
    if (!closestTo(event, "[data-enlarged]")) enlarged()?.removeAttribute("data-enlarged");
  });
}
