// Keeps the link, its QR code and the embed snippet up to date while any of them is in view.

import { byId, dialogById, findAll, required, rootAddress } from "../core/dom.mjs";
import { namedFiles } from "../core/files.mjs";
import { askServer, keepCurrent } from "../core/server.mjs";
import { changeDetector, setState, state, subscribe } from "../core/store.mjs";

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

/** @param {HTMLElement} button Its field and the place for its answer are beside it. */
function copy(button) {
  const row = required(button.closest(".copyable"));
  const field = /** @type {HTMLInputElement} */ (row.querySelector("input, textarea"));
  const said = required(row.querySelector("[role=status]"));
  field.focus();
  field.select();
  // Unlike navigator.clipboard, this works on plain http, as on a classroom's own network.
  const copied = document.execCommand("copy");
  if (copied) button.focus();
  said.textContent = copied ? "Copied." : "Selected: now copy it.";
  setTimeout(() => said.replaceChildren(), SAID_MS);
}

function keepLinkCurrent() {
  const open = () => state.ui.ready && (state.ui.drawer === "share" || state.ui.showingCode);
  const withTables = () => state.ui.linkWithTables;
  keepCurrent({
    inputs: () =>
      open() && !state.ui.moving
        ? [state.ui.sharing ?? state.scene, pageAddress(), withTables()]
        : null,
    async update() {
      const { scene, ui } = state;
      const untouched_step = ui.page === "lesson" && !ui.touched && !location.hash;
      const address = ui.play ? rootAddress() : pageAddress();
      const ofScene = { scene, address, untouched_step, with_tables: withTables() };
      const { share, route = "share", request = ofScene } = ui.sharing ?? {};
      setState({ "ui.share": share ?? (await askServer(route, request)) });
    },
    refused: (warning) => setState({ "ui.share": { warning } }),
    status(current) {
      for (const id of ["share", "code"]) {
        byId(id).setAttribute("aria-busy", String(open() && !current));
      }
      if (state.ui.shareCurrent !== current) setState({ "ui.shareCurrent": current });
    },
  });
}

/**
 * Not bound like other fields, which keep their text while they have the focus.
 * @param {Share | null} share Null leaves nothing of an older scene to scan or copy.
 */
function showShare(share) {
  for (const element of findAll("[data-share]")) {
    const value = String(share?.[required(element.dataset.share)] ?? "");
    if (element instanceof HTMLImageElement) element.src = value || BLANK_CODE;
    else if (element instanceof HTMLInputElement) element.value = value;
  }
}

/** @param {Sharing | null} sharing An activity or a room; null for the scene. */
export function showSharing(sharing) {
  dialogById("code").showModal();
  setState({ "ui.showingCode": true, "ui.sharing": sharing });
}

/** @satisfies {Commands} */
export const shareCommands = {
  copy,
  /** @param {HTMLElement} [button] The one in the Share drawer enlarges the scene's own code. */
  showCode: (button) => showSharing(button?.closest("#share") ? null : state.ui.wholeSharing),
  hideCode() {
    dialogById("code").close();
    setState({ "ui.showingCode": false, "ui.sharing": null });
  },
};

export function startShare() {
  const dialog = dialogById("code");
  dialog.addEventListener("close", () => dialog.open || shareCommands.hideCode());
  keepLinkCurrent();
  const [changed, tablesChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    // The tick was for the tables that were open then, and for no others.
    const hashes = namedFiles(state.scene).map((file) => file.hash);
    if (tablesChanged(hashes.join())) setState({ "ui.linkWithTables": false });
    const sharesWhole = Boolean(state.ui.play || state.ui.page === "lesson");
    if (state.ui.sharesWhole !== sharesWhole) setState({ "ui.sharesWhole": sharesWhole });
    const share = state.ui.shareCurrent ? state.ui.share : null;
    if (changed(share)) showShare(share);
  });
}
