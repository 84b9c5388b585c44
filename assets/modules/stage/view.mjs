// Sends the scene to the server and keeps the view that comes back.

import { ask, keepCurrent } from "../core/server.mjs";
import { adjust, state } from "../core/store.mjs";

/** @returns {object | null} The frame, sized in the screen's own pixels. */
export function requestFrame() {
  const { frame, scene } = state;
  return frame && scene.viewport ? { ...frame, density: devicePixelRatio } : null;
}

/** @param {{image: string}} map */
async function decoded(map) {
  const image = new Image();
  await new Promise((onload, onerror) => {
    Object.assign(image, { onload, onerror, src: `data:image/png;base64,${map.image}` });
  });
  return { ...map, image };
}

/** @returns {Promise<boolean>} Whether answers are still to come. */
async function updateView() {
  const { scene, view } = state;
  const have = { data: view.data?.key, map: view.map?.key };
  const request = { scene, frame: requestFrame(), moving: Boolean(state.ui.moving), have };
  const reply = await ask("view", request);
  if (reply.map?.image) reply.map = await decoded(reply.map);
  // The server leaves out the data and the map that this page already has.
  state.view = { data: view.data, map: view.map, ...reply, scene };
  adopt(scene, reply);
  adjust({ "ui.problem": null });
  return reply.more;
}

/**
 * Write into the scene the two things that the server decides once: a fitted viewport, and the
 * class with which a clicked point joins the training set.
 * @param {import("../core/store.mjs").Scene} asked
 * @param {Record<string, any>} reply
 */
function adopt(asked, reply) {
  const { scene } = state;
  if (scene.data !== asked.data) return;
  if (reply.fit && !scene.viewport) adjust({ viewport: reply.fit });
  if (!scene.join || !asked.join) return;
  reply.answers.forEach((answer, i) => {
    const query = scene.queries[i];
    const held = state.ui.gesture && scene.selected?.query === i;
    if (!answer || query !== asked.queries[i] || query.label != null || held) return;
    adjust({ [`queries.${i}.label`]: answer.label });
  });
}

/**
 * @param {string[]} parts Of the scene.
 * @returns {boolean} Whether they have changed since the view, and a new one is slow to come.
 */
export const isOverdue = (parts) =>
  Boolean(state.ui.late) && parts.some((part) => state.scene[part] !== state.view.scene?.[part]);

export function startSync() {
  keepCurrent({
    inputs() {
      const { ready, moving, gesture, page } = state.ui;
      if (!ready || page === "lessons") return null;
      return [state.scene, state.frame, Boolean(moving), Boolean(state.scene.join && gesture)];
    },
    update: updateView,
    refused(sentence) {
      state.view = { ...state.view, answers: [], evidence: null, map: null, notes: [] };
      adjust({ "ui.problem": sentence });
    },
    status(current, late) {
      if (state.ui.current !== current || state.ui.late !== late) {
        adjust({ "ui.current": current, "ui.late": late });
      }
    },
  });
  keepCurrent({
    inputs: () => (state.ui.hover && state.ui.current ? [state.ui.hover, state.scene] : null),
    async update() {
      const { scene } = state;
      const reply = await ask("preview", { scene, frame: requestFrame(), at: state.ui.hover });
      if (state.ui.hover) adjust({ "ui.preview": { ...reply, scene } });
    },
    refused: () => adjust({ "ui.preview": null }),
    quiet: true,
  });
}
