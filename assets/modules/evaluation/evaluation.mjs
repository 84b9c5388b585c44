// The Evaluate drawer: choosing k on the error chart, and choosing rows to look at.

import { byId, closestTo } from "../core/dom.mjs";
import { isOffered, setWithUndo } from "../core/store.mjs";
import { selectPoint } from "../stage/actions.mjs";
import { stageCommands } from "../stage/commands.mjs";
import { clamp } from "../stage/frame.mjs";

const TAP_SLACK = 8;

/** @satisfies {Commands} */
export const evaluationCommands = {
  /** A count was chosen in the matrix, whose list of rows may come below the window's edge. */
  showRows() {
    const list = byId("scored-rows");
    const observer = new MutationObserver(() => {
      observer.disconnect();
      list.scrollIntoView({ block: "nearest" });
    });
    observer.observe(list, { childList: true, subtree: true });
  },
};

/** Plotly reports a click where it last hovered, which a quick hand has already left. */
function startErrorChart() {
  /** @type {{area: Element | null, x: number, y: number} | undefined} */
  let press;
  /** @param {PointerEvent} event */
  const pressed = (event) => {
    press = {
      area: closestTo(event, "#error-chart .nsewdrag"),
      x: event.clientX,
      y: event.clientY,
    };
  };
  /** @param {PointerEvent} event */
  const released = ({ clientX, clientY }) => {
    /** @type {(Element & {layout: {xaxis: {range: number[]}}}) | null | undefined} */
    const graph = press?.area?.closest(".js-plotly-plot");
    if (!press?.area || !graph || !isOffered("k")) return;
    if (Math.hypot(clientX - press.x, clientY - press.y) > TAP_SLACK) return;
    const { left, width } = press.area.getBoundingClientRect();
    const end = graph.layout.xaxis.range[1];
    setWithUndo({ "model.k": clamp(Math.round(((clientX - left) / width) * end), 1, end - 1) });
  };
  document.addEventListener("pointerdown", pressed, { capture: true });
  document.addEventListener("pointerup", released, { capture: true });
}

export function startEvaluation() {
  document.addEventListener("row-picked", ({ detail }) => {
    selectPoint({ tested: detail });
    stageCommands.showStage();
  });
  startErrorChart();
}
