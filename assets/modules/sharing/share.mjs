// Keeps the link, its QR code and the embed snippet up to date while any of them is in view.

import { commands } from "../core/controls.mjs";
import { namedFiles } from "../core/files.mjs";
import { ask, keepCurrent } from "../core/server.mjs";
import { adjust, changeDetector, state, subscribe } from "../core/store.mjs";
import { saveScene } from "./downloads.mjs";

const SAID_MS = 2500;
// Keeps the code's place while there is none to show.
const BLANK_CODE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";

/** @returns {string} This page's address, without the scene or the embed view. */
export function pageAddress() {
  const address = new URL(location.href);
  address.hash = "";
  address.searchParams.delete("embed");
  return address.href;
}

/** @param {HTMLButtonElement} button Between its field and the place for its answer. */
function copy(button) {
  const [field, said] = [button.previousElementSibling, button.nextElementSibling];
  field.focus();
  field.select();
  // Unlike navigator.clipboard, this works on plain http, as on a classroom's own network.
  const copied = document.execCommand("copy");
  if (copied) button.focus();
  said.textContent = copied ? "Copied." : "Selected: now copy it.";
  setTimeout(() => said.replaceChildren(), SAID_MS);
}

const saveHandout = () =>
  saveScene("knn-scene-for-students.json", { ...state.scene, ...state.ui.share.changes });

function keepLinkCurrent() {
  const open = () => state.ui.ready && (state.ui.drawer === "share" || state.ui.showingCode);
  const withTables = () => Boolean(state.ui.linkWithTables);
  keepCurrent({
    inputs: () => (open() && !state.ui.moving ? [state.scene, pageAddress(), withTables()] : null),
    async update() {
      const { scene, ui } = state;
      const untouched_step = ui.page === "lesson" && !ui.touched && !location.hash;
      const request = { scene, address: pageAddress(), untouched_step, with_tables: withTables() };
      adjust({ "ui.share": await ask("share", request) });
    },
    refused: (warning) => adjust({ "ui.share": { warning } }),
    status(current) {
      for (const id of ["share", "code"]) {
        document.getElementById(id).setAttribute("aria-busy", Boolean(open() && !current));
      }
      if (state.ui.shareCurrent !== current) adjust({ "ui.shareCurrent": current });
    },
  });
}

/**
 * Not bound like other fields, which keep their text while they have the focus.
 * @param {Record<string, any> | null} share Null leaves nothing of an older scene to scan or copy.
 */
function showShare(share) {
  for (const element of document.querySelectorAll("[data-share]")) {
    const value = share?.[element.dataset.share];
    if (element.tagName === "IMG") element.src = value ?? BLANK_CODE;
    else if (element.tagName === "INPUT") element.value = value ?? "";
    else if (value) element.href = value;
    else element.removeAttribute("href");
  }
}

export function startShare() {
  const dialog = document.getElementById("code");
  dialog.addEventListener("close", () => adjust({ "ui.showingCode": dialog.open }));
  Object.assign(commands, {
    copy,
    saveHandout,
    showCode() {
      dialog.showModal();
      adjust({ "ui.showingCode": true });
    },
    hideCode() {
      dialog.close();
      adjust({ "ui.showingCode": false });
    },
  });
  keepLinkCurrent();
  const [changed, tablesChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    // The tick was for the tables that were open then, and for no others.
    const hashes = namedFiles(state.scene).map((file) => file.hash);
    if (tablesChanged(hashes.join())) adjust({ "ui.linkWithTables": false });
    const share = state.ui.shareCurrent ? state.ui.share : null;
    if (changed(share)) showShare(share);
  });
}
