// The scene in the address: written after every change, opened on arrival.

import { required } from "./dom.mjs";
import { storeFile, toBase64 } from "./files.mjs";
import { askServer, keepCurrent } from "./server.mjs";
import {
  changeDetector,
  isOffered,
  replaceScene,
  resetScene,
  setState,
  showNotice,
  state,
  subscribe,
} from "./store.mjs";

// Writing takes a few milliseconds, so a nearby server's answer goes first.
const ANSWER_MS = 8;
const REWRITE_MS = 500;

/**
 * @param {object} scene Its tables are only named: they stay in this browser.
 * @returns {Promise<string>} The part of a link after "#", as Python's `read_link` reads it.
 */
export async function toFragment(scene) {
  const text = new Blob([JSON.stringify(scene)]).stream();
  const packed = await new Response(text.pipeThrough(new CompressionStream("deflate"))).blob();
  return (await toBase64(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Have the server check a link's fragment or a scene file's text.
 * @param {{link: string} | {text: string}} source
 * @returns {Promise<Scene>}
 */
export async function openScene(source) {
  const { scene, files } = await askServer("open", source);
  await Promise.all(Object.entries(files).map(([hash, content]) => storeFile(hash, content)));
  return scene;
}

function followAddress() {
  const arrive = () => setState({ "ui.link": { fragment: location.hash.slice(1) } });
  addEventListener("hashchange", arrive);
  arrive();
  keepCurrent({
    inputs: () => state.ui.link && [state.ui.link],
    async update() {
      const link = required(state.ui.link);
      const scene = link.fragment ? await openScene({ link: link.fragment }) : state.scene;
      if (state.ui.link !== link) return;
      (state.ui.ready ? replaceScene : resetScene)(scene);
      // With the Tools drawer withheld, there would be no way to put an editing tool down.
      if (!isOffered("tools") && state.ui.page === "playground")
        setState({ "ui.tool": "classify" });
      setState({ "ui.link": null });
    },
    refused(sentence) {
      setState({ "ui.link": null, "ui.ready": true });
      showNotice(sentence);
    },
  });
}

function writeAddress() {
  const changed = changeDetector();
  /** @param {Scene} scene */
  const write = async (scene) => {
    const hash = `#${await toFragment(scene)}`;
    if (scene !== state.scene || state.ui.link) return;
    try {
      history.replaceState(history.state, "", location.pathname + location.search + hash);
    } catch {
      // Browsers limit these calls: some throw, and some ignore them. The next line tries again.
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
