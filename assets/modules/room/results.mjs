// Shows the room's answers on the teacher's page, once they are revealed.

import { currentStep, isShown, play } from "../activities/play.mjs";
import { byId, createElement, findAll, required } from "../core/dom.mjs";
import { askServer, keepCurrent, requestFrame } from "../core/server.mjs";
import { changeDetector, setState, state, subscribe } from "../core/store.mjs";
import { chip } from "../stage/glyphs.mjs";
import { paintMap } from "../stage/layers.mjs";
import { nameProperties } from "../stage/own-names.mjs";
import { blank, currentDrawing } from "../stage/paint.mjs";
import { decoded } from "../stage/view.mjs";
import { answerVersions, stepAnswers } from "./host.mjs";

const DRAWN_TO_SCALE = ["class", "map"];

/** This page may be on the projector, so a sentence waits until the teacher asks for it. */
const sentencesOnShow = new Set();

function revealedStep() {
  const step = currentStep();
  return state.ui.play?.role === "host" && step?.question && isShown(step) ? step : undefined;
}

/** @param {Tally | null} tally */
function show(tally) {
  const bars = (tally?.bars ?? []).map(({ text, count, share, right, look }) => {
    const bar = createElement("i", {});
    Object.assign(bar.style, { width: `${100 * share}%`, background: look?.color ?? "" });
    const name = createElement(
      "span",
      look ? nameProperties() : {},
      ...(look ? [chip(look)] : []),
      text,
      right ? " ✓" : "",
    );
    const parts = [name, createElement("span", {}, bar), createElement("b", {}, String(count))];
    return createElement("li", { className: right ? "right" : "" }, ...parts);
  });
  const isWritten = currentStep()?.question?.kind === "sentence";
  const all = tally?.items ?? [];
  const onShow = all.filter(({ text }) => !isWritten || sentencesOnShow.has(text));
  const items = onShow.map(({ student, text }) => {
    const remove = createElement("button", { type: "button", className: "quiet" }, "Remove");
    Object.assign(remove.dataset, { command: "removeAnswer", student });
    return createElement("li", {}, createElement("span", {}, text), remove);
  });
  byId("room-bars").replaceChildren(...bars);
  byId("room-items").replaceChildren(...items);
  document.body.classList.toggle("two-maps", Boolean(tally?.map));
  state.marks = { ...state.marks, room: tally?.marks };
  setState({ "ui.tally": tally && { ...tally, hasUnread: onShow.length < all.length } });
}

/** @satisfies {Commands} */
export const resultsCommands = {
  showSentences() {
    for (const { text } of state.ui.tally?.items ?? []) sentencesOnShow.add(text);
    show(state.ui.tally);
  },
};

/** @param {Tally["map"]} sent On the stage's own frame, so that the two can be compared. */
async function paintRoomMap(sent) {
  if (!sent || !state.frame) return;
  const map = await decoded(sent);
  const pen = blank(/** @type {HTMLCanvasElement} */ (findAll("#room-map canvas")[0]));
  paintMap(pen, { ...currentDrawing(), map });
  map.image?.close();
}

export function startResults() {
  const [stepChanged, changesChanged] = [changeDetector(), changeDetector()];
  subscribe(() => {
    const step = revealedStep();
    if (!stepChanged(step)) return;
    show(null);
    changesChanged(null);
  });
  const frameIfNeeded = () =>
    DRAWN_TO_SCALE.includes(revealedStep()?.question?.kind ?? "") && state.frame;
  keepCurrent({
    inputs: () =>
      revealedStep() ? [play().at, play().shown, frameIfNeeded(), ...answerVersions()] : null,
    async update() {
      const step = required(revealedStep());
      const request = { step: step.written, answers: stepAnswers(), frame: requestFrame() };
      const tally = await askServer("tally", request);
      if (step !== revealedStep()) return;
      show(tally);
      // Only news moves the stage, so that the teacher can change k and zoom meanwhile.
      if (tally.changes && changesChanged(JSON.stringify(tally.changes))) setState(tally.changes);
      await paintRoomMap(tally.map);
    },
    refused: (summary) => show({ summary }),
    status: (current) =>
      byId("room-bars").setAttribute("aria-busy", String(Boolean(revealedStep()) && !current)),
  });
}
