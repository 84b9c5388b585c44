// The teacher's page. It holds the room's key and every answer, and tells the server the step.

import { loadDraft, ownCopy, randomId, saveDraft } from "../activities/drafts.mjs";
import {
  changePlay,
  currentStep,
  documentOf,
  isShown,
  play,
  startPlaying,
} from "../activities/play.mjs";
import { forgetStages } from "../activities/staging.mjs";
import { byId, required, rootAddress } from "../core/dom.mjs";
import { failureSentence, InputError } from "../core/failures.mjs";
import { askServer, askUntilServed, whenServed } from "../core/server.mjs";
import { clearProgress, loadProgress, saveProgress } from "../core/storage.mjs";
import {
  changeDetector,
  notify,
  pageData,
  setState,
  showNotice,
  state,
  subscribe,
} from "../core/store.mjs";
import { keepAsking, nextTurn } from "./polling.mjs";

const POLL_MS = 350;
const RETRY_MS = 1000;
const REFUSED_MS = 3000;
const AWAY =
  "The server cannot be reached. No answer is lost: the room continues when the server is back.";
const NOT_HERE = "This room is run from another browser, or has ended. Students join it at /join.";
const TAKEN = "Another room now uses this code: end this room, and start a new one.";
const END = "End the room? Its answers are removed from this browser.";

/** @type {HostedRoom | null} */
let room = null;
/** @type {Collected} */
let collected = { log: "", read: 0, students: {}, answers: {} };
/** The students whose answers the teacher took out, by stamp. @type {Record<string, string[]>} */
let removed = {};
/** The turn that the server is known to have. */
let told = -1;
let hurry = () => {};

const nameOf = (part = "") => `rooms/${required(room).code}${part}`;

/** @returns {Record<string, StudentAnswer>} The open step's answers, by student. */
export function stepAnswers() {
  const stamp = currentStep()?.stamp ?? "";
  const given = Object.entries(collected.answers[stamp] ?? {});
  const counted = given.filter(([student]) => !removed[stamp]?.includes(student));
  return Object.fromEntries(counted.map(([student, { value }]) => [student, value]));
}

/** @returns {unknown[]} These change whenever the open step's answers do. */
export function answerVersions() {
  const stamp = currentStep()?.stamp ?? "";
  return [collected.answers[stamp], removed[stamp]];
}

/** @param {Partial<RoomView>} changes */
const showRoom = (changes) => setState({ "ui.room": { ...state.ui.room, ...changes } });

function showCount() {
  const step = currentStep();
  const answered = Object.keys(collected.answers[step?.stamp ?? ""] ?? {}).length;
  const joined = Object.keys(collected.students).length;
  byId("room-answers").dataset.count = String(answered);
  const count = step?.question && joined ? `${answered} of ${joined} answered` : `${joined} joined`;
  const hasRemoved = Boolean(removed[step?.stamp ?? ""]?.length);
  if (state.ui.room?.count !== count || state.ui.room.hasRemoved !== hasRemoved)
    showRoom({ count, hasRemoved });
}

/** @param {RoomNews} news */
function collect({ log, read, messages = [] }) {
  if (!log || (log === collected.log && read === collected.read)) return;
  const stamps = new Set(play().steps.map((step) => step.stamp));
  const { students, answers } = collected;
  for (const { student, stamp, value, turn } of messages) {
    students[student] = true;
    // An answer that is sent again, or that was overtaken on its way, changes nothing.
    if (stamps.has(stamp) && turn > (answers[stamp]?.[student]?.turn ?? -1))
      answers[stamp] = { ...answers[stamp], [student]: { value, turn } };
  }
  collected = { ...collected, log, read };
  saveProgress(nameOf("/answers"), collected);
  notify();
}

/** @param {HostedRoom} hosted */
async function tell(hosted) {
  const [step, { about, at, count }, { key, turn }] = [required(currentStep()), play(), hosted];
  const shown = state.ui.play?.role === "host" && isShown(step);
  const showing = {
    step: step.written,
    title: about.title,
    at,
    count,
    shown,
    address: rootAddress(),
  };
  const { log, read } = collected;
  const news = await askServer("room-host", {
    key,
    turn,
    log,
    read,
    showing: told === turn ? null : showing,
  });
  told = news.wantsStep ? -1 : turn;
  if (news.share && room === hosted) showCode(news.share);
  return news;
}

/** @param {Share} share */
function showCode(share) {
  const { code, title } = required(room);
  byId("room-qr").setAttribute("src", String(share.code));
  showRoom({ code, share });
  setState({ "ui.wholeSharing": { title, code, share } });
}

async function poll() {
  const hosted = room;
  if (!hosted) return null;
  try {
    const news = await tell(hosted);
    if (room !== hosted) return null;
    if (news.ended) return leave();
    collect(news);
    const status = news.taken ? TAKEN : null;
    if (state.ui.room?.status !== status) showRoom({ status });
    return news.wantsStep ? 0 : news.taken ? REFUSED_MS : POLL_MS;
  } catch (error) {
    if (room !== hosted) return null;
    showRoom({ status: error instanceof InputError ? error.message : AWAY });
    return error instanceof InputError ? REFUSED_MS : RETRY_MS;
  }
}

function leave() {
  const { returnTo } = required(room);
  clearProgress(nameOf());
  room = null;
  location.replace(returnTo);
  return null;
}

/**
 * @param {HostedRoom} hosted
 * @param {Playable} activity
 */
function begin(hosted, activity) {
  room = hosted;
  startPlaying(activity, { role: "host", at: hosted.at, shown: hosted.shown });
  showRoom({ code: hosted.code });
  hurry = keepAsking(poll);
}

/** @param {Activity} activity A teacher's own link holds keys, and must stay off the projector. */
function addressToReturnTo(activity) {
  if (play().about.for_students || !location.hash) return location.href;
  if (!loadDraft(activity.id)) saveDraft(activity);
  return `${rootAddress()}?draft=${activity.id}`;
}

/** @param {HTMLElement} button */
async function startRoom(button) {
  if (pageData.site) return showNotice(required(button.dataset.site));
  showRoom({});
  try {
    const [written, at] = [documentOf(play()), currentStep() ? play().at : 0];
    const own = ownCopy(written);
    const { activity } = await askUntilServed("playable", { activity: own });
    changePlay({ at });
    const about = { title: own.title, turn: nextTurn(0), began: Date.now(), at, shown: {} };
    /** @type {HostedRoom} */
    const hosted = { ...about, key: "", code: "", returnTo: addressToReturnTo(own) };
    /** @type {RoomNews} */
    let news;
    do {
      [hosted.key, told] = [randomId(16), -1];
      news = await whenServed(() => tell(hosted));
    } while (news.taken);
    forgetStages();
    begin(Object.assign(hosted, { code: news.code }), activity);
    showCode(required(news.share));
    // The address holds neither the key nor the activity, since it may be on the projector.
    if (saveProgress(nameOf("/activity"), activity) && saveProgress(nameOf(), room))
      history.replaceState(null, "", `${location.pathname}?room=${news.code}`);
  } catch (error) {
    setState({ "ui.room": null });
    showNotice(failureSentence(error, "No room was started"));
  }
}

/** @param {string} code */
function resume(code) {
  /** @type {[HostedRoom | undefined, Playable | undefined]} */
  const [hosted, activity] = [
    loadProgress(`rooms/${code}`),
    loadProgress(`rooms/${code}/activity`),
  ];
  if (!hosted || !activity) return showNotice(NOT_HERE);
  collected = loadProgress(`rooms/${code}/answers`) ?? collected;
  removed = loadProgress(`rooms/${code}/removed`) ?? {};
  begin(hosted, activity);
}

/** @param {(students: string[]) => string[]} change */
function changeRemoved(change) {
  const { stamp } = required(currentStep());
  removed = { ...removed, [stamp]: change(removed[stamp] ?? []) };
  saveProgress(nameOf("/removed"), removed);
  notify();
}

/** @satisfies {Commands} */
export const hostCommands = {
  startRoom,
  async endRoom() {
    if (!confirm(END)) return;
    const { key, turn } = required(room);
    // If the server does not hear it, the room expires by itself.
    await askServer("room-host", { key, turn, end: true }).catch(() => {});
    if (room) leave();
  },
  removeAnswer: ({ dataset }) =>
    changeRemoved((students) => [...students, required(dataset.student)]),
  restoreAnswers: () => changeRemoved(() => []),
};

export function startHost() {
  const code = new URLSearchParams(location.search).get("room");
  if (code) resume(code);
  // The room may be open in a second tab, such as one on the projector. Both show the latest step.
  addEventListener("storage", ({ key }) => {
    if (room && key?.endsWith(nameOf("/removed"))) {
      removed = loadProgress(nameOf("/removed")) ?? {};
      notify();
    }
    /** @type {HostedRoom | undefined} */
    const other = room && key?.endsWith(nameOf()) ? loadProgress(nameOf()) : undefined;
    if (!room || !other || other.turn <= room.turn) return;
    Object.assign(room, other);
    changePlay({ at: other.at, shown: other.shown });
  });
  const changed = changeDetector();
  subscribe(() => {
    if (!room || state.ui.play?.role !== "host") return;
    showCount();
    const { at, shown } = play();
    if (!changed(at, shown) || (at === room.at && shown === room.shown)) return;
    Object.assign(room, { at, shown, turn: nextTurn(room.turn) });
    saveProgress(nameOf(), room);
    hurry();
  });
}
