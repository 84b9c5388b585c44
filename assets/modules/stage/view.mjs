// Sends the scene to the server and keeps the view that comes back.

import { sleep } from "../core/dom.mjs";
import { askServer, keepCurrent, requestFrame } from "../core/server.mjs";
import { setState, state } from "../core/store.mjs";

// In a drag the compared maps come first. One of them shows these regions too.
const PAUSE_WHILE_COMPARING_MS = 150;
const SHARPEN_MS = { first: 1000, most: 30_000 };

/**
 * @template {RegionMap<string>} Map
 * @param {Map} map
 * @returns {Promise<Omit<Map, "image"> & {image?: ImageBitmap}>} With its image ready to paint.
 */
export async function decoded({ image: png, ...map }) {
  if (!png) return map;
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  return { ...map, image: await createImageBitmap(new Blob([bytes])) };
}

/** @param {{data?: string, map?: string}} have The keys of what need not be sent again. */
function askForView(have) {
  const { scene, ui } = state;
  const in_activity = Boolean(ui.play);
  return askServer("view", { scene, frame: requestFrame(), moving: ui.moving, have, in_activity });
}

/** @returns {Promise<boolean>} Whether answers are still to come. */
async function updateView() {
  const { scene, view } = state;
  const reply = await askForView({ data: view.data?.key, map: view.map?.key });
  // The server leaves out the data and the map that this page already has.
  const map = reply.map === undefined ? view.map : reply.map && (await decoded(reply.map));
  // The browser would otherwise keep about a megabyte for each map.
  if (map !== view.map) view.map?.image?.close();
  state.view = { data: view.data, ...reply, map, scene };
  applyServerChoices(scene, reply);
  setState({ "ui.problem": null });
  if (state.ui.moving && state.ui.comparing) await sleep(PAUSE_WHILE_COMPARING_MS);
  return reply.more;
}

/**
 * Write into the scene the two things that the server decides once: a fitted viewport, and the
 * class with which a clicked point joins the training set.
 * @param {Scene} asked
 * @param {ViewReply} reply
 */
function applyServerChoices(asked, reply) {
  const { scene } = state;
  if (scene.data !== asked.data) return;
  if (reply.fit && !scene.viewport) setState({ viewport: reply.fit });
  if (!scene.join || !asked.join) return;
  reply.answers.forEach((answer, i) => {
    const query = scene.queries[i];
    const held = state.ui.gesture && scene.selected?.query === i;
    if (!answer || query !== asked.queries[i] || query.label != null || held) return;
    setState({ [`queries.${i}.label`]: answer.label });
  });
}

/**
 * @param {(keyof Scene)[]} parts
 * @returns {boolean} Whether they have changed since the view, and a new one is slow to come.
 */
export const isOverdue = (parts) =>
  state.ui.late && parts.some((part) => state.scene[part] !== state.view.scene?.[part]);

/** Ask again for a map that an overloaded server drew, ever less often while it stays so. */
function sharpenHurriedMaps() {
  let rest = SHARPEN_MS.first;
  keepCurrent({
    inputs: () => (state.view.map?.hurried && state.ui.current ? [state.view] : null),
    async update() {
      const { view } = state;
      const isUnchanged = () => state.view === view && state.ui.current;
      // At random, so that a whole class does not ask at the same moment.
      await sleep(rest * (1 + Math.random()));
      if (!isUnchanged()) return;
      rest = Math.min(2 * rest, SHARPEN_MS.most);
      const reply = await askForView({ data: view.data?.key });
      const map = reply.map ? await decoded(reply.map) : null;
      if (!map?.hurried) rest = SHARPEN_MS.first;
      if (!isUnchanged()) return map?.image?.close();
      view.map?.image?.close();
      state.view = { ...view, map };
    },
    refused() {},
    quiet: true,
  });
}

export function startView() {
  sharpenHurriedMaps();
  keepCurrent({
    inputs() {
      const { ready, moving, gesture, stageless } = state.ui;
      if (!ready || stageless) return null;
      return [state.scene, state.frame, moving, state.scene.join && gesture];
    },
    update: updateView,
    refused(sentence) {
      state.view = { ...state.view, answers: [], evidence: null, map: null, notes: [] };
      setState({ "ui.problem": sentence });
    },
    status(current, late) {
      if (state.ui.current !== current || state.ui.late !== late) {
        setState({ "ui.current": current, "ui.late": late });
      }
    },
  });
  keepCurrent({
    inputs: () => (state.ui.hover && state.ui.current ? [state.ui.hover, state.scene] : null),
    async update() {
      const { scene } = state;
      const reply = await askServer("preview", {
        scene,
        frame: requestFrame(),
        at: state.ui.hover,
      });
      if (state.ui.hover) setState({ "ui.preview": { ...reply, scene } });
    },
    refused: () => setState({ "ui.preview": null }),
    quiet: true,
  });
}
