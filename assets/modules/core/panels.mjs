// Keeps each panel that a Dash callback fills up to date. See callbacks/gated.py for the far end.

import { requestFrame } from "../stage/view.mjs";
import { holds } from "./controls.mjs";
import { failureOf, Trouble } from "./failures.mjs";
import { exchange, keepCurrent, patience } from "./server.mjs";
import { adjust, read, state, subscribe } from "./store.mjs";

/** By panel. @type {Map<string, {ticket: number, resolve: Function, reject: Function}>} */
const waiting = new Map();
let tickets = 0;

/**
 * @param {string} name
 * @param {object} request
 * @returns {Promise<object>}
 */
function callDash(name, request) {
  const ticket = ++tickets;
  const text = JSON.stringify(request);
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(reject, patience(text.length), new Trouble("slow"));
    waiting.set(name, { ticket, resolve, reject });
    window.dash_clientside.set_props(`${name}-request`, { data: { ticket, text } });
  }).finally(() => clearTimeout(timer));
}

/** @param {HTMLElement} element */
function startPanel(element) {
  const { panel: name, watch, when } = element.dataset;
  const paths = [...watch.split(" "), "concealed"];
  const open = () => state.ui.ready && (!when || holds(when));
  const setMarks = (marks) => {
    if (state.marks[name] !== marks) state.marks = { ...state.marks, [name]: marks };
  };
  let memo = null;
  let lastMarks;
  let markedScene;
  subscribe(() => {
    // Marks must not give away an answer that has been hidden since they were drawn.
    const hidden = state.scene.concealed && !markedScene?.concealed;
    setMarks(open() && !hidden ? lastMarks : undefined);
  });
  keepCurrent({
    inputs: () => (open() ? paths.map((p) => (p === "frame" ? state.frame : read(p))) : null),
    async update() {
      const { scene } = state;
      const watched = paths.filter((path) => path.startsWith("ui."));
      const ui = Object.fromEntries(watched.map((path) => [path.slice(3), read(path) ?? null]));
      const request = { scene, frame: requestFrame(), ui, memo };
      const reply = await exchange((whole) => callDash(name, whole), request);
      memo = reply.memo;
      [lastMarks, markedScene] = [reply.marks ?? lastMarks, scene];
      adjust({ [`ui.problems.${name}`]: null });
      return reply.more;
    },
    refused(sentence) {
      memo = null;
      lastMarks = undefined;
      adjust({ [`ui.problems.${name}`]: sentence });
    },
    status(current, late) {
      element.setAttribute("aria-busy", String(open() && !current));
      element.toggleAttribute("data-late", late);
    },
  });
}

export function startPanels() {
  document.addEventListener("panel-reply", ({ detail }) => {
    for (const { ticket, resolve } of waiting.values())
      if (ticket === detail.ticket) resolve(detail);
  });
  document.addEventListener("callback-failed", ({ detail: { input, status } }) => {
    waiting.get(input.replace(/-request$/, ""))?.reject(failureOf(status));
  });
  document.querySelectorAll("[data-panel]").forEach(startPanel);
}
