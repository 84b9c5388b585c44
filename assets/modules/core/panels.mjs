// Keeps each panel that a Dash callback fills up to date. Python's `Panel` is the other end.

import { conditionHolds } from "./controls.mjs";
import { findAll } from "./dom.mjs";
import { failureOf, RequestFailure } from "./failures.mjs";
import { keepCurrent, requestFrame, sendWithFiles, timeoutFor } from "./server.mjs";
import { setState, state, subscribe, valueAt } from "./store.mjs";

/** @type {Map<string, {ticket: number, resolve(reply: PanelReply): void, reject(error: Error): void}>} */
const waiting = new Map();
let tickets = 0;

/**
 * @param {string} name
 * @param {object} request
 * @returns {Promise<PanelReply>}
 */
function callDash(name, request) {
  const ticket = ++tickets;
  const text = JSON.stringify(request);
  let timer = 0;
  return new Promise((resolve, reject) => {
    timer = setTimeout(reject, timeoutFor(text.length), new RequestFailure("slow"));
    waiting.set(name, { ticket, resolve, reject });
    window.dash_clientside.set_props(`${name}-request`, { data: { ticket, text } });
  }).finally(() => clearTimeout(timer));
}

/** @param {HTMLElement} element */
function startPanel(element) {
  const { panel: name = "", watch = "", when } = element.dataset;
  const paths = [...watch.split(" "), "concealed"];
  const open = () => state.ui.ready && (!when || conditionHolds(when));
  /** @param {Mark[] | undefined} marks */
  const setMarks = (marks) => {
    if (state.marks[name] !== marks) state.marks = { ...state.marks, [name]: marks };
  };
  /** @type {unknown} */
  let memo = null;
  /** @type {Mark[] | undefined} */
  let lastMarks;
  /** @type {Scene | undefined} */
  let markedScene;
  subscribe(() => {
    // Marks must not give away an answer that has been hidden since they were drawn.
    const hidden = state.scene.concealed && !markedScene?.concealed;
    setMarks(open() && !hidden ? lastMarks : undefined);
  });
  keepCurrent({
    inputs: () => (open() ? paths.map((p) => (p === "frame" ? state.frame : valueAt(p))) : null),
    async update() {
      const { scene } = state;
      const watched = paths.filter((path) => path.startsWith("ui."));
      const ui = Object.fromEntries(watched.map((path) => [path.slice(3), valueAt(path) ?? null]));
      const request = { scene, frame: requestFrame(), ui, memo };
      const reply = await sendWithFiles((whole) => callDash(name, whole), request);
      memo = reply.memo;
      [lastMarks, markedScene] = [reply.marks ?? lastMarks, scene];
      setState({ [`ui.problems.${name}`]: null });
      return reply.more;
    },
    refused(sentence) {
      memo = null;
      lastMarks = undefined;
      setState({ [`ui.problems.${name}`]: sentence });
    },
    status(current, late) {
      element.setAttribute("aria-busy", String(open() && !current));
      element.toggleAttribute("data-late", late);
    },
  });
}

export function startPanels() {
  document.addEventListener("panel-reply", ({ detail }) => {
    for (const { ticket, resolve, reject } of waiting.values())
      if (ticket === detail.ticket) detail.busy ? reject(failureOf(429)) : resolve(detail);
  });
  document.addEventListener("callback-failed", ({ detail: { input, status } }) => {
    waiting.get(input.replace(/-request$/, ""))?.reject(failureOf(status));
  });
  findAll("[data-panel]").forEach(startPanel);
}
