// The ways in which a request can fail, and the sentence that the page shows for each.

import { setState } from "./store.mjs";

const RETRY_MS = 1000;
const SLOW_RETRY_MS = 4000;

const SENTENCES = {
  away: "The server cannot be reached. Your edits are kept. The page will update when the server is back.",
  slow: "The server is slow to answer. Your edits are kept, and the page is trying again.",
  busy: "The server is busy. Your edits are kept, and the page is trying again.",
  failed: "No result could be calculated. Undo the last change, or reload the page.",
  outdated: "KNN Playground has been updated: reload the page. Your scene is in its address.",
  broken: "Something went wrong in this page: reload it. Your scene is in its address.",
};
/** @type {Record<number, keyof typeof SENTENCES>} Any other status comes from a proxy on the way. */
const BY_STATUS = {
  400: "outdated",
  404: "outdated",
  405: "outdated",
  408: "slow",
  429: "busy",
  500: "failed",
  503: "busy",
  504: "slow",
};

/** The server understood, and said no in a sentence. Asking again would not help. */
export class InputError extends Error {}

/** There was no answer, and asking again may bring one. */
export class RequestFailure extends Error {
  /** @param {keyof typeof SENTENCES} kind */
  constructor(kind) {
    super(SENTENCES[kind]);
    this.kind = kind;
    this.retryMs = ["away", "slow", "busy"].includes(kind) ? RETRY_MS : SLOW_RETRY_MS;
  }
}

/**
 * @param {number | undefined} status Of a reply that holds no answer; undefined if none came.
 * @returns {InputError | RequestFailure}
 */
export function failureOf(status) {
  if (status === 413) return new InputError("That is more data than this server accepts.");
  return new RequestFailure(BY_STATUS[status ?? 0] ?? "away");
}

/**
 * @param {unknown} error Anything but a RequestFailure is a fault of this page's own.
 * @returns {RequestFailure}
 */
export function asFailure(error) {
  if (error instanceof RequestFailure) return error;
  console.error(error);
  return new RequestFailure("broken");
}

/**
 * For a request that is made once, and not tried again.
 * @param {unknown} error
 * @param {string} consequence Such as "The file was not opened".
 */
export function failureSentence(error, consequence) {
  if (error instanceof InputError) return error.message;
  const cause = error instanceof RequestFailure ? ` ${error.message.split(/[.:] /)[0]}.` : "";
  return `${consequence}.${cause} Try again.`;
}

/** The jobs that are failing now. @type {Map<object, RequestFailure>} */
const failures = new Map();

/**
 * @param {object} job
 * @param {RequestFailure | null} failure Null once the job is answered, or is no longer wanted.
 */
export function reportFailure(job, failure) {
  if (failure) failures.set(job, failure);
  else if (!failures.delete(job)) return;
  setState({ "ui.failure": [...failures.values()].at(-1)?.message ?? null });
}
