// The visitor's own table in a lesson: the way in from the playground, and from step to step.

import { setWithUndo, state, stepOf } from "../core/store.mjs";
import { addressOf, linkTo, placeOf } from "./addresses.mjs";
import { isWork } from "./work.mjs";

const NOISE_STEP = { slug: "dimensions", step: 4 };

export async function addNoise() {
  const { v, data } = state.scene;
  const model = { scale: "standard" };
  const scene = { v, data, model, lesson: NOISE_STEP, controls: [], concealed: true };
  location.assign(await linkTo(addressOf(NOISE_STEP), scene));
}

/** @param {Scene} scene */
const tableOf = ({ data }) =>
  JSON.stringify([data.name, data.file, /** @type {{features?: string[]}} */ (data).features]);

/**
 * A table that the visitor brought stays with them through the steps that take any data. Going
 * back, it leaves alone a step in which they have worked.
 * @param {Scene} before The scene of the step that was just left.
 */
export function carryTable(before) {
  const { scene } = state;
  const from = stepOf(before);
  if (!from?.anyData || !stepOf(scene)?.anyData) return;
  if (placeOf(scene).step < placeOf(before).step && isWork(scene)) return;
  if ([from.scene, scene].map(tableOf).includes(tableOf(before))) return;
  setWithUndo({ data: before.data, viewport: null, "lesson.met": false });
}
