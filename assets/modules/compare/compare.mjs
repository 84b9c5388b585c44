// Keeps the maps and the scores of the compared models up to date.

import { byId, createElement, findAll, setText, sleep } from "../core/dom.mjs";
import { askServer, keepCurrent } from "../core/server.mjs";
import {
  changeDetector,
  isDataShown,
  isOffered,
  notify,
  setState,
  state,
  subscribe,
} from "../core/store.mjs";
import { frameOfSize } from "../stage/frame.mjs";
import { MODEL_PARTS } from "../stage/queries.mjs";
import { decoded } from "../stage/view.mjs";
import { paintSmallMaps } from "./small-maps.mjs";

// In a drag, scoring every frame would take the time that the maps need.
const SCORE_PAUSE_MS = 400;
const NO_SCORES = { scores: {}, note: "", memo: {}, more: false };

/** @type {{maps: ComparedMap<ImageBitmap>[], frame: Frame, data: DataSource} | null} */
let drawn = null;
/** @type {Replies["compared-scores"]} */
let scored = NO_SCORES;
/** Ends once the last maps that came are shown. */
let showing = Promise.resolve();
/** Of one map. */
let size = { width: 0, height: 0 };

function isOpen() {
  const { ui, scene } = state;
  const isChosen = ui.drawer === "evaluate" && scene.evaluation.view === "compare";
  return ui.ready && isChosen && isOffered("evaluate") && !scene.concealed;
}

/** Clicked points change the models only once they join the training set. */
const modelInputs = () => [
  ...MODEL_PARTS.map((part) => state.scene[part]),
  state.scene.join && state.scene.queries,
];

/** @param {typeof drawn} next */
function setMaps(next) {
  for (const { image } of drawn?.maps ?? []) image?.close();
  drawn = next;
}

async function updateMaps() {
  const { scene, ui } = state;
  const frame = frameOfSize(size.width, size.height);
  const request = { scene, frame: { ...frame, density: devicePixelRatio }, moving: ui.moving };
  // Replies and refusals are shown in their order.
  const reply = await askServer("compared-maps", request).finally(() => showing);
  const shown = Promise.all(reply.maps.map(decoded)).then((maps) => {
    setMaps({ maps, frame, data: scene.data });
    setState({ "ui.problems.compare": null });
  });
  // In a drag, the next request need not wait until these images are decoded.
  showing = shown.catch(() => {});
  if (!ui.moving) await shown;
}

async function updateScores() {
  const reply = await askServer("compared-scores", { scene: state.scene, memo: scored.memo });
  scored = reply;
  notify();
  if (state.ui.moving) await sleep(SCORE_PAUSE_MS);
  return reply.more;
}

/** @param {{name: string, title: string}} model */
function figureOf({ name, title }) {
  const caption = [createElement("b", {}, title), createElement("span", {})];
  const canvas = createElement("canvas", { role: "img", ariaLabel: `The predictions of ${title}` });
  const figure = createElement("figure", {}, createElement("figcaption", {}, ...caption), canvas);
  figure.dataset.model = name;
  return figure;
}

/** @param {HTMLElement} grid */
function startPainting(grid) {
  const [modelsChanged, pictureChanged] = [changeDetector(), changeDetector()];
  const dark = matchMedia("(prefers-color-scheme: dark)");
  subscribe(() => {
    if (!isOpen()) return;
    const maps = drawn?.maps ?? [];
    if (modelsChanged(maps.map(({ name }) => name).join()))
      grid.replaceChildren(...maps.map(figureOf));
    for (const [i, score] of findAll("figcaption span", grid).entries())
      setText(score, scored.scores[maps[i].name] ?? "");
    setText(byId("compared-note"), drawn ? scored.note : "");
    // The points' colors come with the stage's view, so wait until both are of the same data.
    if (!drawn || drawn.data !== state.scene.data || !isDataShown()) return;
    if (pictureChanged(drawn, dark.matches, state.ui.moving || state.view))
      paintSmallMaps(findAll("canvas", grid), maps, drawn.frame);
  });
  // By now the stage has changed to the colors of paper, or back.
  for (const type of ["beforeprint", "afterprint"])
    addEventListener(type, () => {
      if (isOpen() && drawn) paintSmallMaps(findAll("canvas", grid), drawn.maps, drawn.frame);
    });
}

function watchSize() {
  const gauge = byId("compared-gauge");
  new ResizeObserver(() => {
    if (gauge.clientWidth) size = { width: gauge.clientWidth, height: gauge.clientHeight };
    notify();
  }).observe(gauge);
}

export function startCompare() {
  const grid = byId("compared");
  const busy = { maps: false, scores: false };
  /** @type {(part: keyof typeof busy) => (current: boolean, late: boolean) => void} */
  const status = (part) => (current, late) => {
    busy[part] = isOpen() && !current;
    grid.setAttribute("aria-busy", String(busy.maps || busy.scores));
    grid.toggleAttribute(`data-old-${part}`, late && !state.ui.moving);
  };
  watchSize();
  subscribe(() => {
    if (state.ui.comparing !== isOpen()) setState({ "ui.comparing": isOpen() });
  });
  keepCurrent({
    inputs() {
      const { scene, view, ui } = state;
      if (!isOpen() || !size.width || !scene.viewport || !view.data) return null;
      const { width, height } = size;
      return [...modelInputs(), scene.viewport, view.data.equalAxes, width, height, ui.moving];
    },
    update: updateMaps,
    refused(sentence) {
      setMaps(null);
      setState({ "ui.problems.compare": sentence });
    },
    status: status("maps"),
  });
  keepCurrent({
    inputs: () => (isOpen() ? [...modelInputs(), state.scene.evaluation] : null),
    update: updateScores,
    refused(sentence) {
      scored = { ...NO_SCORES, note: sentence };
    },
    status: status("scores"),
  });
  startPainting(grid);
}
