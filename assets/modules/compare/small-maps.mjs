// Paints each model's small map: its regions or its curve, and the stage's points over it.

import { state } from "../core/store.mjs";
import { paintMap, stampPoints } from "../stage/layers.mjs";
import { paintMarks } from "../stage/marks.mjs";
import { blank, currentDrawing } from "../stage/paint.mjs";

// More would hide the regions of so small a map.
const MOST_POINTS = 1500;
const MARK_SIZE = 0.8;

// The points are the same on every map, so they are painted once.
const points = document.createElement("canvas");

/**
 * @param {Frame} frame
 * @returns {Drawing} The stage's points on a small map that has no regions yet.
 */
export function smallDrawing(frame) {
  const stage = currentDrawing();
  const queries = stage.queries.flatMap((query) => query ?? []);
  const joined = state.scene.join ? queries.filter((query) => query.label !== null) : [];
  const count = stage.points.x.length;
  const shown = Math.min(count, MOST_POINTS);
  /** @param {keyof Points} part */
  const sample = (part) => [
    ...Array.from({ length: shown }, (_, i) => stage.points[part][Math.floor((i * count) / shown)]),
    ...joined.map((query) => Number(query[part])),
  ];
  // A clicked point is a bare ring, since each model has an answer of its own there.
  const ring = { shape: "circle", radius: 6, width: 2, fill: 0, color: "ink" };
  const [x, y] = [queries.map((query) => query.x), queries.map((query) => query.y)];
  return {
    ...stage,
    frame,
    theme: { ...stage.theme, size: MARK_SIZE },
    map: null,
    marks: [{ type: "dots", ...ring, x, y }],
    points: { x: sample("x"), y: sample("y"), label: sample("label") },
    queries: [],
  };
}

/**
 * @param {HTMLCanvasElement[]} canvases
 * @param {RegionMap<ImageBitmap>[]} maps
 * @param {Frame} frame
 */
export function paintSmallMaps(canvases, maps, frame) {
  const drawing = smallDrawing(frame);
  stampPoints(blank(points, frame, devicePixelRatio), drawing);
  maps.forEach((map, i) => {
    const pen = blank(canvases[i], frame, devicePixelRatio);
    paintMap(pen, { ...drawing, map });
    pen.drawImage(points, 0, 0, frame.width, frame.height);
    paintMarks(pen, drawing.marks, drawing);
  });
}
