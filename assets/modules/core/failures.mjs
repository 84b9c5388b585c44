// Why a request got no answer, in a sentence that is true, for as long as it is true.

import { adjust } from "./store.mjs";

const RETRY_MS = 1000;
const SLOW_RETRY_MS = 4000;

const SENTENCES = {
  away: "The server cannot be reached. Your edits are kept, and will be answered when it is back.",
  slow: "The server is slow to answer. Your edits are kept, and the page is trying again.",
  busy: "The server is busy. Your edits are kept, and the page is trying again.",
  failed: "The server failed to answer this. Undo the last change, or reload the page.",
  outdated: "KNN Playground has been updated: reload the page. Your scene is in its address.",
  broken: "Something went wrong in this page: reload it. Your scene is in its address.",
};
/** @type {Record<number, keyof SENTENCES>} Any other status comes from a proxy on the way. */
const BY_STATUS = {
  400: "outdated",
  404: "outdated",
  405: "outdated",
  408: "slow",
  429: "busy",
  500: "failed",
  504: "slow",
};

/** The server understood, and said no in a sentence. Asking again would not help. */
export class Refusal extends Error {}

/** There was no answer, and asking again may bring one. */
export class Trouble extends Error {
  /** @param {keyof SENTENCES} kind */
  constructor(kind) {
    super(SENTENCES[kind]);
    this.retryMs = kind === "away" || kind === "slow" ? RETRY_MS : SLOW_RETRY_MS;
  }
}

/**
 * @param {number | undefined} status Of a reply that holds no answer; undefined if none came.
 * @returns {Refusal | Trouble}
 */
export function failureOf(status) {
  if (status === 413) return new Refusal("That is more data than this server accepts.");
  return new Trouble(BY_STATUS[status] ?? "away");
}

/**
 * @param {Error} error Anything but a Trouble is a fault of this page's own.
 * @returns {Trouble}
 */
export function asTrouble(error) {
  if (error instanceof Trouble) return error;
  console.error(error);
  return new Trouble("broken");
}

/**
 * For a request that is made once, and not tried again.
 * @param {Error} error
 * @param {string} undone Such as "The file was not opened".
 */
export function explain(error, undone) {
  if (error instanceof Refusal) return error.message;
  const cause = error instanceof Trouble ? ` ${error.message.split(/[.:] /)[0]}.` : "";
  return `${undone}.${cause} Try again.`;
}

/** The jobs that are failing now. @type {Map<object, Trouble>} */
const troubles = new Map();

/**
 * @param {object} job
 * @param {Trouble | null} trouble Null once the job is answered, or is no longer wanted.
 */
export function reportTrouble(job, trouble) {
  if (trouble) troubles.set(job, trouble);
  else if (!troubles.delete(job)) return;
  adjust({ "ui.trouble": [...troubles.values()].at(-1)?.message ?? null });
}
