// The strip that says what Python in the browser is doing, while that keeps the visitor waiting.

const FAILURES = {
  offline: "Python could not be downloaded. Your clicks are kept, and the page is trying again.",
  died: "Python stopped while it was starting. The page is trying again.",
  unable:
    "This browser cannot run KNN Playground's Python, which needs WebAssembly: " +
    "update it, turn off Lockdown Mode, or open this address in another browser.",
};

/** @type {Map<string, WorkerNews>} */
const newsByJob = new Map();
let said = ""; // the page's own text may be a translation
const [strip, words, bar] = /** @type {const} */ ([
  document.createElement("div"),
  document.createElement("span"),
  document.createElement("progress"),
]);
Object.assign(strip, { id: "python-status", className: "site-status", hidden: true });
words.setAttribute("role", "status");
bar.setAttribute("aria-label", "Starting Python");
strip.append(words, bar);
document.body.append(strip);

/**
 * @param {string} job
 * @param {WorkerNews | null} news Null once there is nothing to wait for.
 */
export function showStatus(job, news) {
  if (news) newsByJob.set(job, news);
  else newsByJob.delete(job);
  const { failure, share } = newsByJob.get("stage") ?? newsByJob.get("panels") ?? {};
  const text = failure ? FAILURES[failure] : "Starting Python. Your clicks are kept.";
  if (said !== text) words.textContent = text;
  said = text;
  [strip.hidden, bar.hidden] = [!newsByJob.size, Boolean(failure)];
  strip.classList.toggle("failed", Boolean(failure));
  // Once all is fetched, there is no telling how long the start will take.
  if (share && share < 1) bar.value = share;
  else bar.removeAttribute("value");
}
