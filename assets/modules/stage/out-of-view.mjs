// Points beyond the stage's edge: counts them, and fits the view when they got there by themselves.

import { changeDetector, setState, state, subscribe, trainingPoints } from "../core/store.mjs";
import { currentFrame } from "./frame.mjs";
import { shownEvidence, shownQueries } from "./queries.mjs";

// A new sample often has a stray point or two, which are not worth moving the whole picture for.
const STRAY_SHARE = 0.05;

/**
 * @param {number} x
 * @param {number} y
 */
function isOutside(x, y) {
  const { x: across, y: up } = currentFrame();
  return x < across[0] || x > across[1] || y < up[0] || y > up[1];
}

function countOutside() {
  const { x, y } = trainingPoints();
  const queries = shownQueries().filter((query) => query && isOutside(query.x, query.y));
  return x.filter((value, i) => isOutside(value, y[i])).length + queries.length;
}

export function startOutOfView() {
  const [changed, dataChanged, selectionChanged] = [1, 2, 3].map(changeDetector);
  let wasInView = false;
  subscribe(() => {
    const { scene, frame, ui } = state;
    // A lesson or a question chooses its own view.
    if (!ui.current || !frame || !scene.viewport || ui.page !== "playground") return;
    if (!changed(state.view, frame, ui.gesture)) return;
    const count = countOutside();
    const words = `${count.toLocaleString("en")} out of view`;
    setState({ "ui.outOfView": count ? `${words}: show all` : null });
    if (ui.gesture) return;
    const isInView = count <= STRAY_SHARE * trainingPoints().x.length;
    const spilled = dataChanged(scene.data) && wasInView && !isInView;
    const at = selectionChanged(scene.selected) && ui.touched && shownEvidence()?.at;
    if (spilled || (at && isOutside(at.x, at.y))) setState({ viewport: null });
    wasInView = isInView;
  });
}
