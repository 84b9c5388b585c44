// Requests to the server, and the gate that keeps one of each kind in flight.

import { asTrouble, failureOf, Refusal, reportTrouble, Trouble } from "./failures.mjs";
import { fromBase64, recallFile, visitor } from "./files.mjs";
import { notify, subscribe } from "./store.mjs";

const LATE_MS = 300;
const TIMEOUT_MS = 10_000;
// Slow Wi-Fi: how much longer a request may take for each byte that it carries.
const MS_PER_BYTE = 0.02;
// A large table goes on its own, as plain bytes: inside JSON a worker would hold five copies of it.
const LARGE_FILE_CHARACTERS = 1_000_000;
// That upload may reach another worker than the request does, so in the end it goes along after all.
const SEPARATE_UPLOADS = 4;

/** Those under way, by hash. @type {Map<string, Promise<unknown>>} */
const uploads = new Map();

/** @param {number} bytes */
export const patience = (bytes) => Math.round(TIMEOUT_MS + bytes * MS_PER_BYTE);

/**
 * @param {string} route
 * @param {string | Blob} body
 * @returns {Promise<any>} An answer from the app itself, whether yes or no.
 */
export async function post(route, body) {
  const signal = AbortSignal.timeout(patience(body.size ?? body.length));
  const headers = route === "file" ? { "X-Visitor": visitor } : {};
  const lost = () => Promise.reject(new Trouble(signal.aborted ? "slow" : "away"));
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
 * @param {(request: object) => Promise<any>} send
 * @param {object} request
 */
export async function exchange(send, request) {
  const misses = {};
  for (;;) {
    const reply = await send({ ...request, visitor });
    if (!reply.error) return reply;
    const { missing } = reply;
    const file = missing && !request.files?.[missing] && (await recallFile(missing));
    if (!file) throw new Refusal(reply.error);
    misses[missing] = (misses[missing] ?? 0) + 1;
    if (file.length > LARGE_FILE_CHARACTERS && misses[missing] <= SEPARATE_UPLOADS) {
      await upload(missing, file);
    } else {
      request = { ...request, files: { ...request.files, [missing]: file } };
    }
  }
}

/**
 * @param {string} route
 * @param {object} request
 */
export const ask = (route, request) =>
  exchange((whole) => post(route, JSON.stringify(whole)), request);

/**
 * Keep something up to date with the state, one request at a time. Changes made meanwhile go out
 * together in the next request, so a slow network costs frames and never edits.
 * @param {object} job
 * @param {() => any[] | null} job.inputs What the result depends on, or null to rest.
 * @param {() => Promise<boolean | void>} job.update Resolves to true if there is more to fetch.
 * @param {(sentence: string) => void} job.refused
 * @param {(current: boolean, late: boolean) => void} [job.status] It is late once what is shown
 *   has been out of date for longer than a person would overlook.
 * @param {boolean} [job.quiet] Its failures are not worth a word.
 */
export function keepCurrent(job) {
  const { inputs, update, refused, status, quiet } = job;
  /** The inputs that the last reply was for, and whether more of it is to come. */
  let [shown, more] = [null, false];
  let [inFlight, late] = [false, false];
  const isShown = (wanted) => Boolean(shown && wanted?.every((value, i) => value === shown[i]));
  subscribe(async () => {
    const wanted = inputs();
    const current = isShown(wanted) && !more;
    if (!wanted || isShown(wanted)) late = false;
    status?.(current && !inFlight, late);
    if (!wanted) reportTrouble(job, null);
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
      reportTrouble(job, null);
    } catch (error) {
      const trouble = error instanceof Refusal ? null : asTrouble(error);
      reportTrouble(job, quiet || !inputs() ? null : trouble);
      // A reply may have been applied in part, so ask again even if the inputs go back.
      more = Boolean(trouble);
      if (trouble) {
        await new Promise((resolve) => setTimeout(resolve, trouble.retryMs));
      } else {
        shown = wanted;
        refused(error.message);
      }
    }
    clearTimeout(timer);
    inFlight = false;
    notify();
  });
}
