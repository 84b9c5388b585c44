// Shows the page whole, embedded or presented, and keeps its links right for each.

import { closestTo } from "../core/dom.mjs";
import { pageData, setState, showNotice, state, subscribe } from "../core/store.mjs";
import { pageAddress } from "./share.mjs";

const ON_THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * In an embed, links stay in the embed view, apart from the one that opens the full page.
 * @param {Event} event
 */
function rewriteLink(event) {
  /** @type {HTMLAnchorElement | null} */
  const link = closestTo(event, "a[href]");
  if (link?.id === "full-page") link.href = pageAddress() + location.hash;
  else if (link && !link.target && link.origin === location.origin) {
    if (!new URLSearchParams(link.search).has("embed"))
      link.search += link.search ? "&embed" : "embed";
  }
}

/**
 * Offline, the browser would put its own error page in the place of this one.
 * @param {MouseEvent} event
 */
function stayWhileOffline(event) {
  if (pageData.site && navigator.serviceWorker?.controller) return; // it has every page
  // A server on this very computer can be reached without any network.
  const isAway =
    !navigator.onLine && (state.ui.failure || !ON_THIS_COMPUTER.test(location.hostname));
  if (!isAway || !closestTo(event, "a[href]:not([target])")) return;
  event.preventDefault();
  showNotice("That page needs a connection: try again when you are back online.");
}

export function startPageViews() {
  document.addEventListener("click", stayWhileOffline);
  const embedded = new URLSearchParams(location.search).has("embed");
  setState({ "ui.embedded": embedded });
  if (embedded)
    for (const type of ["focusin", "click"]) document.addEventListener(type, rewriteLink);
  subscribe(() => {
    const view = state.ui.presenting ? "present" : embedded ? "embed" : "page";
    document.body.dataset.view = view;
    document.body.classList.toggle("bare", view !== "page");
  });
}
