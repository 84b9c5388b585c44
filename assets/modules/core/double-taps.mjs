// Some buttons put a new control where they stood. The second half of a double tap must not press it.

import { closestTo, createElement } from "./dom.mjs";

const DOUBLE_TAP_MS = 450;

/** @param {MouseEvent} event */
function shield(event) {
  const { detail, clientX, clientY } = event;
  const byKey = detail === 0;
  if (byKey || !closestTo(event, "[data-swaps] button")) return;
  const cover = createElement("div", { className: "tap-shield" });
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  // The focus stays where it is.
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

export function startDoubleTaps() {
  // In the capture phase, while the button is still in the page.
  document.addEventListener("click", shield, { capture: true });
}
