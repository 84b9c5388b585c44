// The stage of any scene as a sheet. The stage's own painters draw it, with a pen that writes SVG.

import { createElement, required } from "../core/dom.mjs";
import { askUntilServed } from "../core/server.mjs";
import { stepOf } from "../core/store.mjs";
import { axesFigure } from "../stage/axes.mjs";
import { frameOfSize } from "../stage/frame.mjs";
import { chip } from "../stage/glyphs.mjs";
import { paintLabels } from "../stage/labels.mjs";
import { paintMap, paintQueries, tracePoints } from "../stage/layers.mjs";
import { paintMarks } from "../stage/marks.mjs";
import { CROWD, themeOf } from "../stage/paint.mjs";
import { decoded } from "../stage/view.mjs";
import { addSheet, box, drawGraph } from "./sheets.mjs";
import { svgElement, svgPen } from "./svg-pen.mjs";

const MAP_DENSITY = 2;
const FAINT = 0.4;
const NO_MARGIN = { l: 0, r: 0, t: 0, b: 0 };

/**
 * @param {Drawing} drawing
 * @param {boolean} isFaint Its training points.
 */
export function drawingSvg(drawing, isFaint = false) {
  const { width, height } = drawing.frame;
  const svg = svgElement("svg", { width, height });
  const pen = svgPen(svg);
  const isCrowded = drawing.points.x.length > CROWD;
  const isMarked = drawing.marks.some((mark) => mark.type !== "label" && mark.x.length);
  paintMap(pen, drawing);
  if (!isCrowded) paintMarks(pen, drawing.marks, drawing);
  pen.globalAlpha = isFaint || (isCrowded && isMarked) ? FAINT : 1;
  tracePoints(pen, drawing);
  pen.globalAlpha = 1;
  if (isCrowded) paintMarks(pen, drawing.marks, drawing);
  paintQueries(pen, drawing);
  paintLabels(pen, drawing);
  drawing.map?.image?.close();
  return svg;
}

/**
 * @param {StageData} data
 * @param {Pick<ViewReply, "legend" | "ramp"> & {map?: {ties: boolean} | null}} view
 */
export function legendOf({ classes, shades, curve }, { legend, ramp, map }) {
  const entries = legend.map((i) => box("", chip(classes[i]), classes[i].name));
  if (ramp && !curve) {
    const steps = shades.map(({ color }) => createElement("i", { style: `background: ${color}` }));
    entries.push(box("", ramp.lowText, box("ramp", ...steps), ramp.highText));
  }
  if (map?.ties) entries.push(box("", "Stripes: a tied vote"));
  return box("sheet-legend", ...entries);
}

/**
 * @param {Scene} scene
 * @param {ViewReply} view
 * @returns {Drawing["queries"]}
 */
const queriesOf = (scene, view) =>
  scene.queries.map(
    ({ x = 0, y = 0, values }, i) => view.answers[i] ?? (values ? null : { x, y, label: null }),
  );

/**
 * @param {HTMLElement} parent
 * @param {Scene} scene
 * @param {object} extras
 * @param {Mark[]} extras.marks
 * @param {string} extras.caption
 * @param {string | null} [extras.headline] In place of the verdict.
 * @returns {Promise<ClassLook[]>} The classes that have points.
 */
export async function addStage(parent, scene, { marks, caption, headline }) {
  const first = await askUntilServed("view", { scene });
  const [data, step] = [required(first.data), stepOf(scene)];
  const title = headline ?? (first.evidence && first.verdict);
  const body = addSheet(parent, "stage-sheet", title, [caption]);
  body.classList.add("drawing");
  const hasAxes = step?.axes !== false;
  const { l, r, t, b } = hasAxes ? data.axes.layout.margin : NO_MARGIN;
  const viewport = scene.viewport ?? required(first.fit);
  const size = /** @type {const} */ ([body.clientWidth - l - r, body.clientHeight - t - b]);
  const frame = frameOfSize(...size, viewport, data.equalAxes);
  const request = {
    scene: { ...scene, viewport },
    frame: { ...frame, density: MAP_DENSITY },
    have: { data: data.key },
  };
  const view = await askUntilServed("view", request);
  const svg = drawingSvg(
    {
      frame,
      theme: themeOf(body),
      looks: { ...data, ramp: view.ramp },
      map: view.map ? await decoded(view.map) : null,
      marks: [...marks, ...(view.evidence?.marks ?? [])],
      points: scene.points ?? data.points,
      queries: queriesOf(scene, view),
      selected: scene.selected?.query ?? -1,
      growth: 1,
    },
    step?.faint,
  );
  if (hasAxes) {
    await drawGraph(body, axesFigure(data, frame));
    const edge = { fill: "none", stroke: themeOf(body).colors.pending };
    svg.append(svgElement("rect", { width: frame.width, height: frame.height, ...edge }));
  }
  svg.setAttribute("style", `position: absolute; left: ${l}px; top: ${t}px`);
  body.append(svg);
  body.after(legendOf(data, view));
  return view.legend.map((i) => data.classes[i]);
}
