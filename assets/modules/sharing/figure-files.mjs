// Makes the file of the stage, or of the chart whose button was pressed.

import { smallDrawing } from "../compare/small-maps.mjs";
import { byId, findAll, required } from "../core/dom.mjs";
import { InputError } from "../core/failures.mjs";
import { askUntilServed } from "../core/server.mjs";
import { state } from "../core/store.mjs";
import { frameOfSize } from "../stage/frame.mjs";
import { themeOf } from "../stage/paint.mjs";
import { decoded } from "../stage/view.mjs";
import { addChart, addSheet, box, newDesk, stepSheet } from "./sheets.mjs";
import { addStage, drawingSvg, legendOf } from "./stage-sheet.mjs";
import { pngFile, svgFile } from "./svg-file.mjs";

const SMALL_MAP = /** @type {const} */ ([336, 240]);
const SMALL_MAP_DENSITY = 1.7;
const NOT_READY = "This figure is not ready yet. Save it when it has stopped changing.";

/**
 * @param {string} kind Python's `FigureKind`.
 * @param {Scene} scene
 */
export const captionOf = async (kind, scene) =>
  (await askUntilServed("caption", { scene, kind })).caption;

/** @param {HTMLElement} figure */
const titleOf = (figure) => findAll("figcaption", figure)[0].textContent;

/** @param {HTMLElement} desk */
async function layOutStage(desk) {
  const { scene, ui } = state;
  const { lesson: _, ...others } = state.marks;
  const marks = Object.values(others).flatMap((each) => each ?? []);
  if (!scene.lesson) {
    const caption = await captionOf(ui.asking ? "question" : "stage", scene);
    return addStage(desk, scene, { marks, caption, headline: ui.question });
  }
  const sheet = await stepSheet(scene);
  return addStage(desk, scene, { ...sheet, marks: [...sheet.marks, ...marks] });
}

/**
 * @param {HTMLElement} desk
 * @param {HTMLElement} figure
 */
async function layOutCompared(desk, figure) {
  const { scene, view } = state;
  const frame = frameOfSize(...SMALL_MAP);
  const drawing = smallDrawing(frame);
  const names = findAll("#compared figcaption").map((name) =>
    [...name.children].map((part) => part.textContent).join(": "),
  );
  const sentences = [await captionOf("stage", scene), byId("compared-note").textContent];
  const request = { scene, frame: { ...frame, density: SMALL_MAP_DENSITY } };
  const { maps } = await askUntilServed("compared-maps", request);
  const body = addSheet(desk, "compared-sheet", titleOf(figure), sentences);
  const theme = { ...themeOf(body), size: drawing.theme.size };
  for (const [i, map] of maps.entries())
    body.append(
      box("", box("", names[i]), drawingSvg({ ...drawing, theme, map: await decoded(map) })),
    );
  body.after(legendOf(required(view.data), { ...view, map: maps[0] }));
}

/**
 * @param {HTMLElement} desk
 * @param {HTMLElement} figure One of Evaluate's.
 */
async function layOutResult(desk, figure) {
  const [graph, table] = [".dash-graph", "table"].map((part) => findAll(part, figure)[0]);
  const drawn = structuredClone(window.knn_playground.figures[graph?.id]);
  const [kind, copy] = [required(figure.dataset.caption), table?.cloneNode(true)];
  // On the page, this title invites a click.
  if (kind === "error") Object.assign(drawn.layout.xaxis?.title ?? {}, { text: "k" });
  const caption = await captionOf(kind, state.scene);
  if (!copy)
    return addChart(desk, { kind: "plot", title: titleOf(figure), caption, figure: drawn });
  const body = addSheet(desk, "matrix-sheet", titleOf(figure), [caption]);
  body.append(copy);
  for (const chosen of findAll("[aria-pressed]", body)) chosen.removeAttribute("aria-pressed");
}

/**
 * @param {HTMLElement} desk
 * @param {HTMLElement | null} figure Null for the stage.
 */
async function layOut(desk, figure) {
  if (!figure) return layOutStage(desk);
  if (figure.closest("#lesson-charts")) {
    const position = findAll("#lesson-charts .figure").indexOf(figure);
    return addChart(desk, (await stepSheet(state.scene)).charts[position]);
  }
  // These are copied from the page, and must agree with their caption.
  if (figure.matches("[aria-busy=true] *, :has([aria-busy=true])")) throw new InputError(NOT_READY);
  return (figure.matches(".compared") ? layOutCompared : layOutResult)(desk, figure);
}

/**
 * @param {HTMLElement | null} figure Null for the stage.
 * @param {string} format "svg" or "png".
 */
export async function figureFile(figure, format) {
  const desk = newDesk("one-figure");
  try {
    await layOut(desk, figure);
    const svg = svgFile(findAll("figure", desk)[0]);
    return format === "png" ? await pngFile(svg) : svg;
  } finally {
    desk.remove();
  }
}

/** @param {HTMLElement | null} figure */
export function figureName(figure) {
  const words = (figure ? titleOf(figure) : "stage").toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return ["knn", ...words.slice(0, 8)].join("-");
}
