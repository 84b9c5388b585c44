// Tells the Plotly graph under the canvases which ranges to show.

import { required } from "../core/dom.mjs";
import { changeDetector, state, subscribe } from "../core/store.mjs";
import { currentFrame } from "./frame.mjs";

/**
 * @param {StageData} data
 * @param {Frame} frame
 * @returns {PlotlyFigure}
 */
export function axesFigure({ axes: { layout } }, frame) {
  const xaxis = { ...layout.xaxis, range: [...frame.x] };
  const yaxis = { ...layout.yaxis, range: [...frame.y] };
  return { data: [], layout: { ...layout, xaxis, yaxis } };
}

export function startAxes() {
  const changed = changeDetector();
  const draw = () => {
    const figure = axesFigure(required(state.view.data), currentFrame());
    window.dash_clientside.set_props("axes", { figure });
  };
  let request = 0;
  subscribe(() => {
    if (!state.frame || state.ui.sliding || !changed(state.frame, state.view.data)) return;
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  });
}
