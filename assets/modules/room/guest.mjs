// A student's phone. It keeps its own answers, and sends them again whenever it gets a new seat.

import { randomId } from "../activities/drafts.mjs";
import { changePlay, play, startPlaying } from "../activities/play.mjs";
import { byId, inputById, required } from "../core/dom.mjs";
import { visitRoom } from "../core/files.mjs";
import { post } from "../core/server.mjs";
import { clearProgress, loadProgress, saveProgress } from "../core/storage.mjs";
import { changeDetector, pageData, setState, state, subscribe } from "../core/store.mjs";
import { keepAsking, nextTurn } from "./polling.mjs";

const POLL_MS = 900;
const REFUSED_MS = 5000;
const STATUS = {
  open: null,
  waiting: "Waiting for the teacher's page. Your answers are kept on this phone.",
  ended: "This room has ended.",
  away: "There is no connection. Your answers are kept on this phone, and will be sent.",
  joining: "The server cannot be reached: check your connection. This page keeps trying.",
};

/** @type {Seat} */
let seat;
/** The turn of the teacher's step that is on show. */
let turn = 0;
let hurry = () => {};

/** @param {string | null} status */
function say(status) {
  if (state.ui.room?.status !== status) setState({ "ui.room": { status } });
}

const storageName = () => `seats/${seat.code}`;
const unsent = () => Object.keys(seat.given).filter((s) => seat.sent[s] !== seat.given[s].turn);

/** @param {string} typed */
const plainCode = (typed) => typed.replace(/[\s-]/g, "").toUpperCase();

/** @param {Showing} showing */
function follow({ step, title, at, count, shown, turn: latest }) {
  if (latest <= turn) return;
  turn = latest;
  /** @type {PlayStep[]} */
  const steps = [];
  steps[at] = step;
  const now = { steps, at, count, shown: { [step.stamp]: shown }, outcomes: {} };
  if (state.ui.play) return changePlay(now);
  const answers = Object.entries(seat.given).map(([stamp, { value }]) => [stamp, value]);
  const about = { knn_activity: 1, id: seat.code, title, feedback: false, for_students: true };
  const seed = Number.parseInt(seat.student.slice(0, 7), 16);
  startPlaying(
    { about, steps },
    { ...now, role: "guest", answers: Object.fromEntries(answers), seed },
  );
}

async function poll() {
  const [stamp] = unsent();
  const answer = stamp ? { stamp, ...seat.given[stamp] } : null;
  const { code, student, room } = seat;
  const request = { code, student, room, seat: seat.seat, turn, answer };
  const reply = await post("room-guest", JSON.stringify(request)).catch(() => null);
  if (!reply) say(room ? STATUS.away : STATUS.joining);
  else say(reply.error ?? STATUS[reply.status]);
  if (reply?.error) return room ? REFUSED_MS : null;
  if (reply?.status === "ended") {
    clearProgress(storageName());
    if (state.ui.play) changePlay({ unsent: false });
    return null;
  }
  if (reply?.status !== "open") return POLL_MS;
  const isNewSeat = reply.seat !== seat.seat;
  if (isNewSeat) Object.assign(seat, { room: reply.room, seat: reply.seat, sent: {} });
  if (answer) seat.sent[stamp] = answer.turn;
  if (answer || isNewSeat) saveProgress(storageName(), seat);
  visitRoom(reply.room);
  // The server may have lost the step's table with the room, and have it again now.
  if (isNewSeat && state.ui.problem) setState({ data: { ...state.scene.data } });
  if (reply.showing) follow(JSON.parse(reply.showing));
  const hasMore = unsent().length > 0;
  if (state.ui.play && play().unsent !== hasMore) changePlay({ unsent: hasMore });
  return hasMore ? 0 : POLL_MS;
}

/** @param {string} code */
function join(code) {
  const fresh = {
    code,
    student: randomId(16),
    began: Date.now(),
    room: null,
    seat: "",
    given: {},
    sent: {},
  };
  seat = loadProgress(`seats/${code}`) ?? fresh;
  hurry = keepAsking(poll);
  // A second tab is the same student, and must not write older answers over newer ones.
  addEventListener("storage", ({ key }) => {
    /** @type {Seat | undefined} */
    const other = key?.endsWith(storageName()) ? loadProgress(storageName()) : undefined;
    for (const [stamp, given] of Object.entries(other?.given ?? {})) {
      if (given.turn <= (seat.given[stamp]?.turn ?? 0)) continue;
      seat.given[stamp] = given;
      if (state.ui.play) changePlay({ answers: { ...play().answers, [stamp]: given.value } });
    }
  });
  const changed = changeDetector();
  subscribe(() => {
    if (!state.ui.play || !changed(play().answers)) return;
    const answers = Object.entries(play().answers);
    for (const [stamp, value] of answers.filter(([s, given]) => seat.given[s]?.value !== given)) {
      seat.given[stamp] = { value, turn: nextTurn(seat.given[stamp]?.turn ?? 0) };
      saveProgress(storageName(), seat);
      changePlay({ unsent: true });
      hurry();
    }
  });
}

/** @satisfies {Commands} */
export const guestCommands = {
  joinRoom() {
    // The whole link may have been pasted.
    const code = plainCode(inputById("join-code").value.split("/").at(-1) ?? "");
    if (pageData.site) return;
    if (!/^\w{1,40}$/.test(code)) return say("Type the six letters and digits of the code.");
    location.assign(new URL(`join/${code}`, document.baseURI));
  },
};

export function startGuest() {
  if (pageData.page !== "join") return;
  inputById("join-code").value = pageData.code ?? "";
  if (pageData.site) say(required(byId("start-room").dataset.site));
  else if (pageData.code) join(plainCode(pageData.code));
  else inputById("join-code").focus();
}
