// Tells the Plotly graph under the canvases which ranges to rule.

import { changeDetector, state, subscribe } from "../core/store.mjs";

export function startAxes() {
  const changed = changeDetector();
  const rule = () => {
    const { frame, view } = state;
    const { layout } = view.data.axes;
    const xaxis = { ...layout.xaxis, range: [...frame.x] };
    const yaxis = { ...layout.yaxis, range: [...frame.y] };
    const figure = { data: [], layout: { ...layout, xaxis, yaxis } };
    window.dash_clientside.set_props("axes", { figure });
  };
  let request;
  subscribe(() => {
    if (!state.frame || !changed(state.frame, state.view.data)) return;
    cancelAnimationFrame(request);
    request = requestAnimationFrame(rule);
  });
}
