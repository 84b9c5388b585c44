// Requests to the server, and the gate that keeps one of each kind in flight.

import { sleep } from "./dom.mjs";
import { asFailure, failureOf, InputError, RequestFailure, reportFailure } from "./failures.mjs";
import { fromBase64, loadFile, visitor } from "./files.mjs";
import { notify, pageData, state, subscribe } from "./store.mjs";

const LATE_MS = 300;
// Python in the browser may still be starting, and a request to it is never lost.
const TIMEOUT_MS = pageData.site ? 3_600_000 : 10_000;
// Slow Wi-Fi: how much longer a request may take for each byte that it carries.
const MS_PER_BYTE = 0.02;
// A large table goes on its own, as plain bytes: inside JSON a worker would hold five copies of it.
const LARGE_FILE_CHARACTERS = 1_000_000;
// That upload may reach another worker than the request does, so in the end it goes along after all.
const SEPARATE_UPLOADS = 4;

/** Those under way, by hash. @type {Map<string, Promise<unknown>>} */
const uploads = new Map();

/** @param {number} bytes */
export const timeoutFor = (bytes) => Math.round(TIMEOUT_MS + bytes * MS_PER_BYTE);

/** @returns {object | null} The frame for a request, with the density of the screen's pixels. */
export function requestFrame() {
  const { frame, scene } = state;
  return frame && scene.viewport ? { ...frame, density: devicePixelRatio } : null;
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {string | Blob} body
 * @returns {Promise<Replies[Route] & ErrorReply>} An answer from the app itself, yes or no.
 */
export async function post(route, body) {
  const signal = AbortSignal.timeout(timeoutFor(body instanceof Blob ? body.size : body.length));
  const headers = route === "file" ? { "X-Visitor": visitor } : undefined;
  const lost = () => Promise.reject(new RequestFailure(signal.aborted ? "slow" : "away"));
  const response = await fetch(`api/${route}`, { method: "POST", body, headers, signal }).catch(
    lost,
  );
  if (!response.ok && response.status !== 400) throw failureOf(response.status);
  return response.json().catch(lost);
}

/**
 * @param {string} hash
 * @param {string} content In base64.
 */
function upload(hash, content) {
  if (!uploads.has(hash)) {
    const sent = fromBase64(content).then((bytes) => post("file", bytes));
    uploads.set(
      hash,
      sent.finally(() => uploads.delete(hash)),
    );
  }
  return uploads.get(hash);
}

/**
 * Send a request; if the worker that gets it lacks a table, send it again with the table.
 * @template {ErrorReply} Reply
 * @param {(request: object) => Promise<Reply>} send
 * @param {{files?: Record<string, string>, [field: string]: unknown}} request
 */
export async function sendWithFiles(send, request) {
  /** @type {Record<string, number>} */
  const misses = {};
  for (;;) {
    const reply = await send({ ...request, visitor });
    if (!reply.error) return reply;
    const { missing } = reply;
    const file = missing && !request.files?.[missing] && (await loadFile(missing));
    if (!file) throw new InputError(reply.error);
    misses[missing] = (misses[missing] ?? 0) + 1;
    if (file.length > LARGE_FILE_CHARACTERS && misses[missing] <= SEPARATE_UPLOADS) {
      await upload(missing, file);
    } else {
      request = { ...request, files: { ...request.files, [missing]: file } };
    }
  }
}

/**
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {Record<string, unknown>} request
 */
export const askServer = (route, request) =>
  sendWithFiles((whole) => post(route, JSON.stringify(whole)), request);

/**
 * For a request that is made once: while the server is busy, say so and ask again.
 * @template Reply
 * @param {() => Promise<Reply>} ask
 * @param {() => boolean} [isWanted] Once it is not, the last failure is thrown.
 * @param {string[]} [passing] The kinds of failure to wait out.
 */
export async function whenServed(ask, isWanted = () => true, passing = ["busy"]) {
  try {
    for (;;) {
      try {
        return await ask();
      } catch (error) {
        if (!(error instanceof RequestFailure && passing.includes(error.kind))) throw error;
        reportFailure(ask, error);
        await sleep(error.retryMs);
        if (!isWanted()) throw error;
      }
    }
  } finally {
    reportFailure(ask, null);
  }
}

/** @type {typeof askServer} */
export const askUntilServed = (route, request) => whenServed(() => askServer(route, request));

/**
 * Keep something up to date with the state, one request at a time. Changes made meanwhile go out
 * together in the next request, so a slow network costs frames and never edits.
 * @param {object} job
 * @param {() => unknown[] | null} job.inputs What the result depends on, or null to rest.
 * @param {() => Promise<boolean | void>} job.update Resolves to true if there is more to fetch.
 * @param {(sentence: string) => void} job.refused
 * @param {(current: boolean, late: boolean) => void} [job.status] It is late once what is shown
 *   has been out of date for longer than a person would overlook.
 * @param {boolean} [job.quiet] Its failures are not reported.
 */
export function keepCurrent(job) {
  const { inputs, update, refused, status, quiet } = job;
  /** The inputs that the last reply was for. @type {unknown[] | null} */
  let shown = null;
  let [more, inFlight, late] = [false, false, false];
  /** @param {unknown[] | null} wanted */
  const isShown = (wanted) => Boolean(shown && wanted?.every((value, i) => value === shown?.[i]));
  subscribe(async () => {
    const wanted = inputs();
    const current = isShown(wanted) && !more;
    if (!wanted || isShown(wanted)) late = false;
    status?.(current && !inFlight, late);
    if (!wanted) reportFailure(job, null);
    if (inFlight || current || !wanted) return;
    inFlight = true;
    const began = performance.now();
    const timer = setTimeout(() => {
      late = true;
      notify();
    }, LATE_MS);
    try {
      more = Boolean(await update());
      shown = wanted;
      late &&= performance.now() - began > LATE_MS;
      reportFailure(job, null);
    } catch (error) {
      const failure = error instanceof InputError ? null : asFailure(error);
      reportFailure(job, quiet || !inputs() ? null : failure);
      // A reply may have been applied in part, so ask again even if the inputs go back.
      more = Boolean(failure);
      if (failure) {
        await sleep(failure.retryMs);
      } else {
        shown = wanted;
        refused(/** @type {InputError} */ (error).message);
      }
    }
    clearTimeout(timer);
    inFlight = false;
    notify();
  });
}
