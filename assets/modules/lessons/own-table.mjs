// The visitor's own table in a lesson: the way in from the playground, and from step to step.

import { askServer, keepCurrent } from "../core/server.mjs";
import { setState, setWithUndo, state, stepOf } from "../core/store.mjs";
import { addressOf, linkTo } from "./addresses.mjs";
import { isWork } from "./work.mjs";

const NOISE_STEP = { slug: "dimensions", step: 4 };

export async function addNoise() {
  const { v, data } = state.scene;
  const model = { scale: "standard" };
  const scene = { v, data, model, lesson: NOISE_STEP, controls: [], concealed: true };
  location.assign(await linkTo(addressOf(NOISE_STEP), scene));
}

/**
 * Python decides whether a table comes along. The new step waits until it has.
 * @param {Scene | null} before The scene of the step that the learner has just turned from.
 */
export function awaitTable(before) {
  const mayCarry = before && stepOf(before)?.anyData && stepOf(state.scene)?.anyData;
  setState({ "ui.turnedFrom": mayCarry ? before : null, "ui.ready": !mayCarry });
}

export function startOwnTable() {
  keepCurrent({
    inputs: () => state.ui.turnedFrom && [state.ui.turnedFrom, state.scene],
    async update() {
      const { scene, ui } = state;
      const request = { scene, before: ui.turnedFrom, worked: isWork(scene) };
      const { changes } = await askServer("carry-table", request);
      if (state.scene !== scene) return;
      setWithUndo(changes);
      awaitTable(null);
    },
    refused: () => awaitTable(null),
  });
}
