// The scene in the address: written after every change, opened on arrival.

import { keepFile, toBase64 } from "./files.mjs";
import { ask, keepCurrent } from "./server.mjs";
import {
  adjust,
  allowed,
  begin,
  changeDetector,
  replace,
  state,
  subscribe,
  tell,
} from "./store.mjs";

// Writing takes a few milliseconds, so a nearby server's answer goes first.
const ANSWER_MS = 8;
const REWRITE_MS = 500;

/**
 * @param {import("./store.mjs").Scene} scene Its tables are only named: they stay in this browser.
 * @returns {Promise<string>} The part of a link after "#", as state/documents.py reads it.
 */
export async function toFragment(scene) {
  const text = new Blob([JSON.stringify(scene)]).stream();
  const packed = await new Response(text.pipeThrough(new CompressionStream("deflate"))).blob();
  return (await toBase64(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Have the server check a link's fragment or a scene file's text.
 * @param {{link: string} | {text: string}} source
 * @returns {Promise<import("./store.mjs").Scene>}
 */
export async function openScene(source) {
  const { scene, files } = await ask("open", source);
  await Promise.all(Object.entries(files).map(([hash, content]) => keepFile(hash, content)));
  return scene;
}

function followAddress() {
  const arrive = () => adjust({ "ui.link": { fragment: location.hash.slice(1) } });
  addEventListener("hashchange", arrive);
  arrive();
  keepCurrent({
    inputs: () => state.ui.link && [state.ui.link],
    async update() {
      const { link } = state.ui;
      const scene = link.fragment ? await openScene({ link: link.fragment }) : state.scene;
      if (state.ui.link !== link) return;
      (state.ui.ready ? replace : begin)(scene);
      // With the Tools drawer withheld, there would be no way to put an editing tool down.
      if (!allowed("tools") && state.ui.page === "playground") adjust({ "ui.tool": "classify" });
      adjust({ "ui.link": null });
    },
    refused(sentence) {
      adjust({ "ui.link": null, "ui.ready": true });
      tell(sentence);
    },
  });
}

function writeAddress() {
  const changed = changeDetector();
  const write = async (scene) => {
    const hash = `#${await toFragment(scene)}`;
    if (scene !== state.scene || state.ui.link) return;
    try {
      history.replaceState(history.state, "", location.pathname + location.search + hash);
    } catch {
      // Browsers ration these calls: some throw, and some ignore them. Both are met below.
    }
    if (location.hash !== hash) setTimeout(write, REWRITE_MS, scene);
  };
  subscribe(() => {
    const { touched, gesture, link } = state.ui;
    if (touched && !gesture && !link && changed(state.scene))
      setTimeout(write, ANSWER_MS, state.scene);
  });
}

export function startAddress() {
  followAddress();
  writeAddress();
}
