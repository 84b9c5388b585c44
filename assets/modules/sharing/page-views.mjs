// Everything for teaching a room: sharing, guessing first, presenting, embedding and the quiz.

import { startDoubleTaps } from "../core/double-taps.mjs";
import { adjust, state, subscribe, tell } from "../core/store.mjs";
import { startQuiz } from "../quiz/quiz.mjs";
import { startGuessing } from "./guessing.mjs";
import { startPresenter } from "./presenter.mjs";
import { pageAddress, startShare } from "./share.mjs";

const ON_THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** In an embed, links stay in the embed view, apart from the one that opens the full page. */
function aimLink({ target }) {
  const link = target.closest?.("a[href]");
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
  // A server on this very computer can be reached without any network.
  const isAway =
    !navigator.onLine && (state.ui.trouble || !ON_THIS_COMPUTER.test(location.hostname));
  if (!isAway || !event.target.closest?.("a[href]:not([target])")) return;
  event.preventDefault();
  tell("That page needs a connection: try again when you are back online.");
}

export function startTeaching() {
  document.addEventListener("click", stayWhileOffline);
  const embedded = new URLSearchParams(location.search).has("embed");
  adjust({ "ui.embedded": embedded });
  if (embedded) for (const type of ["focusin", "click"]) document.addEventListener(type, aimLink);
  startDoubleTaps();
  startShare();
  startQuiz();
  startGuessing();
  startPresenter();
  subscribe(() => {
    const view = state.ui.presenting ? "present" : embedded ? "embed" : "page";
    document.body.dataset.view = view;
    document.body.classList.toggle("bare", view !== "page");
  });
}
