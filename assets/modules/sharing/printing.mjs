// The browser's own Print. Pictures cannot be drawn again in time, so they keep their size.

import { findAll } from "../core/dom.mjs";

const PAPER_PIXELS = 640;

/** Plotly was given the screen's colors. As variables again, they turn to those of paper. */
function freeChartColors() {
  const [page, probe] = [getComputedStyle(document.body), new Image().style];
  for (const name of ["--ink", "--muted", "--paper", "--accent", "--contrast"]) {
    probe.color = page.getPropertyValue(name);
    for (const { style } of findAll(`main .drawing [style*="${probe.color}"]`))
      style.cssText = style.cssText.replaceAll(probe.color, `var(${name})`);
  }
}

export function startPrinting() {
  addEventListener("beforeprint", () => {
    for (const { style, offsetWidth, offsetHeight } of findAll(
      "main :is(.stage-frame, .drawing)",
    )) {
      style.setProperty("--kept-width", `${offsetWidth}px`);
      style.setProperty("--kept-height", `${offsetHeight}px`);
      style.setProperty("--fit", String(Math.min(1, PAPER_PIXELS / offsetWidth)));
    }
    freeChartColors();
  });
}
