// One Python in a web worker. If the worker dies, another takes over its requests.

import { showStatus } from "./status.mjs";

const RETRY_MS = 3000;
// A request that kills two workers would kill any number.
const MOST_TRIES = 2;
/** @type {PythonReply} */
const FAILED = [500, "{}"];

export class Python {
  isReady = false;
  /** @type {Worker | null} */
  #worker = null;
  /** In order. @type {{request: PythonRequest, resolve(reply: PythonReply): void, tries: number}[]} */
  #waiting = [];
  #wake = () => {};
  /** Resolves when it can first answer. @type {Promise<void>} */
  ready = new Promise((resolve) => {
    this.#wake = resolve;
  });

  /** Called once its files have arrived. */
  onFetched = () => {};

  /** @param {"stage" | "panels"} job */
  constructor(job) {
    this.job = job;
  }

  /**
   * @param {PythonRequest} request
   * @returns {Promise<PythonReply>}
   */
  ask(request) {
    return new Promise((resolve) => {
      this.#waiting.push({ request, resolve, tries: 1 });
      if (this.isReady) this.#worker?.postMessage(request);
      else if (this.job === "stage") this.start();
      else this.#report({ share: 0 });
    });
  }

  start() {
    if (this.#worker) return;
    const options = /** @type {const} */ ({ type: "module", name: this.job });
    const worker = new Worker(new URL("./worker.mjs", import.meta.url), options);
    this.#worker = worker;
    this.#report({ share: 0 });
    worker.onerror = () => this.#replace(worker, "offline");
    worker.onmessage = (/** @type {MessageEvent<WorkerNews>} */ { data }) => {
      if (data.reply) this.#waiting.shift()?.resolve(data.reply);
      else if (data.failure) this.#replace(worker, data.failure);
      else if (data.lock) this.#begin(worker, data.lock);
      else this.#report(data);
    };
  }

  /**
   * @param {Worker} worker
   * @param {string} lock The worker holds it for life, so it comes free even on a silent death.
   */
  #begin(worker, lock) {
    navigator.locks?.request(lock, () => this.#replace(worker, "died")).catch(() => {});
    this.isReady = true;
    showStatus(this.job, null);
    for (const { request } of this.#waiting) worker.postMessage(request);
    this.#wake();
  }

  /**
   * @param {Worker} worker
   * @param {WorkerFailure} failure
   */
  #replace(worker, failure) {
    if (worker !== this.#worker) return;
    worker.terminate();
    const [wasReady, [first]] = [this.isReady, this.#waiting];
    if (wasReady && first && ++first.tries > MOST_TRIES) this.#waiting.shift()?.resolve(FAILED);
    this.isReady = false;
    if (!wasReady) showStatus(this.job, { failure });
    if (failure === "unable") return;
    // Until then `start` does nothing, since there is a worker.
    const restart = () => {
      if (worker !== this.#worker) return;
      this.#worker = null;
      this.start();
    };
    if (wasReady) restart();
    else setTimeout(restart, RETRY_MS);
  }

  /** @param {WorkerNews} news The panels' Python is worth a word only when someone waits for it. */
  #report(news) {
    if ((news.share ?? 0) >= 1) this.onFetched();
    if (this.job === "stage" || this.#waiting.length) showStatus(this.job, news);
  }
}
