// Starts the exported site: first the picture, then Python, and last the offline copy.

import { loadFirstReplies } from "./first-replies.mjs";
import { forPanels, forStage } from "./requests.mjs";

const OFFLINE_RETRY_MS = 15_000;
const UPDATED = "A new version is ready: reload the page to use it. Your work is kept.";

const holder = /** @type {HTMLElement} */ (document.getElementById("start"));
/** @type {PageData} */
const pageData = { ...JSON.parse(holder.textContent), site: true };
const seed = new URLSearchParams(location.search).get("seed") ?? "";
// The export holds only the first of each quiz.
const [quiz, exported] = pageData.activity?.address?.split("?seed=") ?? [];
const isOtherQuiz = Boolean(exported && seed) && Number(seed) !== Number(exported);
const offline = serviceWorkers();
const isKept = Boolean(offline?.controller);

/** A sandboxed frame throws on the mere mention. */
function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}

async function drawQuiz() {
  const [, json] = await forStage.ask({
    path: "api/activity",
    body: `${quiz}/${seed}`,
    visitor: "",
  });
  Object.assign(pageData, JSON.parse(json));
}

/** Resolves when the page has drawn itself, after which Python's files may use the network. */
function firstPicture() {
  return new Promise((resolve) => {
    const look = () =>
      document.querySelector(
        "#stage[aria-busy=false], #course a, .glossary a, [data-page=activities]",
      ) && resolve(null);
    const timer = setInterval(look, 30);
    forStage.ready.then(() => clearInterval(timer));
  });
}

/** @param {ServiceWorkerContainer} workers */
function keepOffline(workers) {
  workers.register("offline.js").catch(() => {}); // as in a private window: the site still works
  // The copy is dropped if any of its files does not arrive.
  setTimeout(() => workers.controller || keepOffline(workers), OFFLINE_RETRY_MS);
}

document.body.classList.toggle("opening", Boolean(location.hash) || isOtherQuiz);
if (isKept) forStage.start();
// A lesson needs both. The second finds most of its files in the browser's cache.
if (pageData.lesson) forStage.onFetched = () => forPanels.start();
loadFirstReplies(pageData.scene);
if (isOtherQuiz) await drawQuiz();
holder.textContent = JSON.stringify(pageData);
const src = new URL("../main.mjs", import.meta.url).href;
document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));

firstPicture().then(() => forStage.start());
const { notify, showNotice, state, subscribe } = await import("../modules/core/store.mjs");
subscribe(() => state.ui.ready && document.body.classList.remove("opening"));
await forStage.ready;
// The first picture was made for no screen in particular.
state.frame &&= { ...state.frame };
notify();
forPanels.start();

await forPanels.ready;
if (isKept) offline?.addEventListener("controllerchange", () => showNotice(UPDATED));
if (offline) keepOffline(offline);
