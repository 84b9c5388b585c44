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
 * Have the server check a link's fragment or a file's text.
 * @param {{link: string} | {text: string}} source
 * @returns {Promise<Opened>}
 */
export async function openDocument(source) {
  const { files, ...opened } = await askServer("open", source);
  await Promise.all(Object.entries(files).map(([hash, content]) => storeFile(hash, content)));
  return opened;
}

/** @param {(activity: Playable, progress?: Partial<Play>) => void} playActivity */
function followAddress(playActivity) {
  // In the glossary, the fragment names a term and not a scene.
  const fragment = () => (state.ui.page === "glossary" ? "" : location.hash.slice(1));
  const arrive = () => setState({ "ui.link": { fragment: fragment() } });
  // An activity keeps its progress, and a new page is the surest way to leave it.
  addEventListener("hashchange", () => (state.ui.play ? location.reload() : arrive()));
  if (location.hash || !(state.ui.play || state.ui.awaiting)) arrive();
  keepCurrent({
    inputs: () => state.ui.link && [state.ui.link],
    async update() {
      const link = required(state.ui.link);
      /** @type {Opened} */
      const opened = link.fragment ? await openDocument({ link: link.fragment }) : {};
      if (state.ui.link !== link) return;
      // A scene that this tab wrote stays a scene, even with its answers hidden.
      const isOwn = opened.scene && history.state?.isWritten;
      if (opened.activity && !isOwn) return playActivity(opened.activity, opened.progress);
      (state.ui.ready ? replaceScene : resetScene)(opened.scene ?? state.scene);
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
    if (scene !== state.scene || state.ui.link || state.ui.play) return;
    try {
      const address = location.pathname + location.search + hash;
      history.replaceState({ ...history.state, isWritten: true }, "", address);
    } catch {
      // Browsers limit these calls: some throw, and some ignore them. The next line tries again.
    }
    if (location.hash !== hash) setTimeout(write, REWRITE_MS, scene);
  };
  subscribe(() => {
    const { touched, gesture, link, play } = state.ui;
    if (touched && !gesture && !link && !play && changed(state.scene))
      setTimeout(write, ANSWER_MS, state.scene);
  });
}

/** @param {Parameters<typeof followAddress>[0]} playActivity */
export function startAddress(playActivity) {
  followAddress(playActivity);
  writeAddress();
}
