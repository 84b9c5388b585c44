// Tells the Plotly graph under the canvases which ranges to show.

import { required } from "../core/dom.mjs";
import { changeDetector, state, subscribe } from "../core/store.mjs";
import { currentFrame } from "./frame.mjs";

export function startAxes() {
  const changed = changeDetector();
  const draw = () => {
    const frame = currentFrame();
    const { layout } = required(state.view.data).axes;
    const xaxis = { ...layout.xaxis, range: [...frame.x] };
    const yaxis = { ...layout.yaxis, range: [...frame.y] };
    const figure = { data: [], layout: { ...layout, xaxis, yaxis } };
    window.dash_clientside.set_props("axes", { figure });
  };
  let request = 0;
  subscribe(() => {
    if (!state.frame || state.ui.sliding || !changed(state.frame, state.view.data)) return;
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  });
}
