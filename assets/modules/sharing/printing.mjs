// The browser's own Print. Pictures cannot be drawn again in time, so they keep their size.

import { findAll } from "../core/dom.mjs";

const PAPER_PIXELS = 640;

export function startPrinting() {
  addEventListener("beforeprint", () => {
    for (const { style, offsetWidth, offsetHeight } of findAll(
      "main :is(.stage-frame, .drawing)",
    )) {
      style.setProperty("--kept-width", `${offsetWidth}px`);
      style.setProperty("--kept-height", `${offsetHeight}px`);
      style.setProperty("--fit", String(Math.min(1, PAPER_PIXELS / offsetWidth)));
    }
  });
}
