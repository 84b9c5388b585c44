// Measures and paints a drawing's labels. label-places.mjs says where they go.

import { clamp, toLeft, toTop } from "./frame.mjs";
import { pointRadius, QUERY_RADIUS } from "./glyphs.mjs";
import { placeLabels } from "./label-places.mjs";
import { colorOf } from "./marks.mjs";

// Among more points than this a label covers some wherever it goes.
const MOST_AVOIDED_POINTS = 600;
const MOST_AVOIDED_DOTS = 30;
// How far along its line a label may sit, the best first.
const SHARES_OF_A_LINE = [0.65, 0.75, 0.55, 0.85, 0.45, 0.35];
const LEADER_GAP = 6;

/** @type {(at: Point, frame: Frame) => Pixel} */
const pixelOf = ({ x, y }, frame) => ({ left: toLeft(x, frame), top: toTop(y, frame) });

/**
 * @param {Pixel} start
 * @param {Pixel} end
 * @param {Frame} frame
 * @returns {Pixel[]} On the part of the line that is in view.
 */
function spotsAlong(start, end, { width, height }) {
  const [across, down] = [end.left - start.left, end.top - start.top];
  const inView = Math.min(
    across ? (clamp(end.left, 0, width) - start.left) / across : 1,
    down ? (clamp(end.top, 0, height) - start.top) / down : 1,
  );
  return SHARES_OF_A_LINE.map((share) => ({
    left: start.left + share * inView * across,
    top: start.top + share * inView * down,
  }));
}

/**
 * @param {Pen} pen
 * @param {LabelMark} label
 * @param {Drawing} drawing
 * @returns {import("./label-places.mjs").Wish}
 */
function wishOf(pen, label, { frame, theme }) {
  const at = pixelOf(label, frame);
  const size = {
    width: pen.measureText(label.text).width + theme.labelSize / 2,
    height: 1.15 * theme.labelSize,
  };
  if (label.from) {
    const spots = spotsAlong(pixelOf(label.from, frame), at, frame);
    return { ...size, anchor: spots[0], spots };
  }
  // A rise is meant for text of the usual size, so larger text must rise further.
  const extra = (Math.sign(label.rise) * (theme.labelSize - 13 * theme.size)) / 2;
  const top = at.top - label.rise * theme.size - extra;
  return { ...size, anchor: at, spots: [{ left: at.left, top }] };
}

/**
 * @param {Drawing} drawing
 * @returns {import("./label-places.mjs").Room}
 */
function roomOf(drawing) {
  const { frame, theme, points, queries, marks } = drawing;
  /** @type {(at: Point, side: number) => import("./label-places.mjs").Patch} */
  const patch = (at, side) => ({ ...pixelOf(at, frame), width: side, height: side });
  const side = 2 * pointRadius(drawing);
  const avoided = points.x.length > MOST_AVOIDED_POINTS ? [] : points.x;
  const dots = marks.flatMap((mark) =>
    mark.type === "dots" && mark.x.length <= MOST_AVOIDED_DOTS
      ? mark.x.map((x, i) => patch({ x, y: mark.y[i] }, 2 * mark.radius * theme.size))
      : [],
  );
  return {
    width: frame.width,
    height: frame.height,
    clicked: queries.flatMap((query) => (query ? patch(query, 3 * QUERY_RADIUS * theme.size) : [])),
    points: [...dots, ...avoided.map((x, i) => patch({ x, y: points.y[i] }, side))],
  };
}

/**
 * @param {Pen} pen
 * @param {import("./label-places.mjs").Placed} place
 * @param {number} gap Left free at the anchor.
 */
function paintLeader(pen, { left, top, width, height, anchor }, gap) {
  const across = clamp(anchor.left, left - width / 2, left + width / 2) - anchor.left;
  const down = clamp(anchor.top, top - height / 2, top + height / 2) - anchor.top;
  const free = Math.min(1, gap / Math.hypot(across, down)) || 0;
  pen.beginPath();
  pen.moveTo(anchor.left + free * across, anchor.top + free * down);
  pen.lineTo(anchor.left + across, anchor.top + down);
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {ReturnType<typeof placeLabels>} [before] What this returned for the last frame of a drag.
 */
export function paintLabels(pen, drawing, before) {
  const { colors, size, font, labelSize } = drawing.theme;
  const labels = drawing.marks.filter((mark) => mark.type === "label");
  if (!labels.length) return [];
  // Names choose first, since a label on a line can slide along it.
  labels.sort((a, b) => Number("from" in a) - Number("from" in b));
  pen.save();
  Object.assign(pen, {
    font: `600 ${labelSize}px ${font}`,
    textAlign: "center",
    lineJoin: "round",
  });
  const wishes = labels.map((label) => wishOf(pen, label, drawing));
  const places = placeLabels(wishes, roomOf(drawing), before);
  Object.assign(pen, { strokeStyle: colors.muted, lineWidth: size });
  for (const [i, place] of places.entries()) {
    if (place?.isFar) paintLeader(pen, place, labels[i].from ? 0 : LEADER_GAP * size);
  }
  Object.assign(pen, { strokeStyle: colors.paper, lineWidth: 0.36 * labelSize });
  for (const [i, place] of places.entries()) {
    if (!place) continue;
    const { text, color, opacity = 1 } = labels[i];
    const baseline = place.top + 0.35 * labelSize;
    Object.assign(pen, { fillStyle: colorOf(color, drawing), globalAlpha: opacity });
    pen.strokeText(text, place.left, baseline);
    pen.fillText(text, place.left, baseline);
  }
  pen.restore();
  return places;
}
