// The visitor's own table in a lesson: the way in from the playground, and from step to step.

import { commands } from "../core/controls.mjs";
import { edit, state } from "../core/store.mjs";
import { addressOf, linkTo, stepOf } from "./addresses.mjs";
import { isWork } from "./work.mjs";

const NOISE_STEP = { slug: "dimensions", step: 4 };

async function addNoise() {
  const { v, data } = state.scene;
  const model = { scale: "standard" };
  const scene = { v, data, model, lesson: NOISE_STEP, controls: [], concealed: true };
  location.assign(await linkTo(addressOf(NOISE_STEP), scene));
}

/** @param {import("../core/store.mjs").Scene} scene */
const tableOf = ({ data }) => JSON.stringify([data.name, data.file, data.features]);

/**
 * A table that the visitor brought stays with them through the steps that take any data. Going
 * back, it leaves alone a step in which they have worked.
 * @param {import("../core/store.mjs").Scene} before The scene of the step that was just left.
 */
export function carryTable(before) {
  const { scene } = state;
  const from = stepOf(before);
  if (!from?.anyData || !stepOf(scene).anyData) return;
  if (scene.lesson.step < before.lesson.step && isWork(scene)) return;
  if ([from.scene, scene].map(tableOf).includes(tableOf(before))) return;
  edit({ data: before.data, viewport: null, "lesson.met": false });
}

export function startLessonTable() {
  commands.addNoise = addNoise;
}
