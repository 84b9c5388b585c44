// A presented step of a lesson shows one idea at a time: each paragraph, and then the goal.

import { findAll } from "../core/dom.mjs";
import { changeDetector, setState, state, subscribe } from "../core/store.mjs";
import { isAnswerHidden } from "../sharing/guessing.mjs";

const WORDS = "#activity-text:not([hidden]), #lesson-prose > *, .lesson-goal:has(p)";
const SMALL_FIGURES = `[data-layout="charts"] #lesson-charts > .curves:first-child ~ figure,
  body:is([data-layout="stage"], [data-layout="both"]) #lesson-charts > figure,
  [data-layout="chart"] .stage-frame, [data-layout="chart"] .stage-footer, #evidence:not(.withheld)`;

let at = 0;
/** Whether the words have made way for figures that did not fit under them. */
let figuresAlone = false;

/** @returns {HTMLElement[][]} Code goes with the words before it. A question is one idea. */
function ideas() {
  if (!state.ui.presenting || !state.scene.lesson) return [];
  /** @type {HTMLElement[][]} */
  const found = [];
  for (const part of findAll(WORDS)) {
    const joins = found.length && (isAnswerHidden() || part.matches("pre"));
    if (joins) found.at(-1)?.push(part);
    else found.push([part]);
  }
  return found;
}

/** @param {HTMLElement[]} parts */
function putAside(parts) {
  for (const part of parts) part.dataset.aside = "";
}

function show() {
  for (const part of findAll("[data-aside]")) delete part.dataset.aside;
  const all = ideas();
  const now = Math.min(at, all.length - 1);
  putAside(all.filter((_, i) => figuresAlone || i !== now).flat());
  const bench = findAll(".bench")[0];
  const figures = all.length ? findAll(SMALL_FIGURES) : [];
  const least = figuresAlone ? 1 : 0;
  while (figures.length > least && bench.scrollHeight > bench.clientHeight + 1)
    putAside(figures.splice(-1));
  const dots = all.length > 1 ? all.map((_, i) => (i <= now ? "●" : "○")).join("") : "";
  if (dots !== state.ui.ideaDots) setState({ "ui.ideaDots": dots });
}

/**
 * @param {1 | -1} by
 * @returns {boolean} Whether the step had another idea in that direction.
 */
export function turnIdea(by) {
  const status = document.body.dataset.step;
  if (status === "loading" || status === "hiding") {
    // A second press must not pass over a step whose words are still on their way.
    if (by > 0) at++;
    return by > 0;
  }
  const last = ideas().length - 1;
  if (last < 0 || status !== "shown") return false;
  at = Math.min(at, last);
  const hasUnseen = findAll(SMALL_FIGURES).some((figure) => "aside" in figure.dataset);
  if (by > 0 && !figuresAlone && hasUnseen && at === Math.max(0, last - 1)) figuresAlone = true;
  else if (by < 0 && figuresAlone) figuresAlone = false;
  else if (at + by < 0 || at + by > last) return false;
  else [at, figuresAlone] = [at + by, false];
  show();
  return true;
}

/** For "Show me", whose result is told in the goal. */
export function showLastIdea() {
  [at, figuresAlone] = [Number.POSITIVE_INFINITY, false];
  show();
}

export function startIdeas() {
  const [stepChanged, viewChanged] = [changeDetector(), changeDetector()];
  const newWords = new MutationObserver(show);
  addEventListener("resize", () => state.ui.presenting && show());
  subscribe(() => {
    const { ui, scene } = state;
    const isNew = stepChanged(
      scene.lesson?.slug,
      scene.lesson?.step,
      ui.play?.at,
      isAnswerHidden(),
    );
    if (isNew) [at, figuresAlone] = [0, false];
    if (!viewChanged(ui.presenting, ui.presenterHelp) && !(isNew && ui.presenting)) return;
    newWords.disconnect();
    const parts = ".lesson-words, .lesson-controls, .lesson-goal, .lesson-charts, #activity-card";
    for (const part of ui.presenting ? findAll(parts) : [])
      newWords.observe(part, { childList: true, subtree: true });
    queueMicrotask(show); // once the page has its new layout
  });
}
