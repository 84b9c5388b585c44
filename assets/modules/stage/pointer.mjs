// Mouse, pen and touch on the stage.

import { adjust, beginGesture, endGesture, state } from "../core/store.mjs";
import { moveView, toData } from "./frame.mjs";
import { useTool } from "./held-presses.mjs";
import { under } from "./tools.mjs";

/** @typedef {import("./frame.mjs").Pixel} Pixel */

export const MOUSE_REACH = 7;
const FINGER_REACH = 16;
// A hand trembles: shorter movements are still a click.
const DRAG_THRESHOLD = 4;
const TAP_TOOLS = ["classify", "ask", "pick", "look"];
const WHEEL_ZOOM = 0.004;
const WHEEL_REST_MS = 150;

const gap = (a, b) => Math.hypot(a.left - b.left, a.top - b.top);
const midpoint = (a, b) => ({ left: (a.left + b.left) / 2, top: (a.top + b.top) / 2 });

/** @param {Pixel | null} pixel Where a pointer or the keyboard's cursor rests, if anywhere. */
export function hoverAt(pixel) {
  const [near] = pixel ? under(pixel, MOUSE_REACH) : [];
  const previews =
    pixel && state.frame && state.ui.tool === "classify" && near?.query === undefined;
  const neighbor = state.view.evidence?.rows.find(({ row }) => row === near?.row);
  adjust({
    "ui.hover": previews ? toData(pixel) : null,
    "ui.lit": neighbor ? `row ${neighbor.row}` : null,
    ...(!previews && { "ui.preview": null }),
  });
}

/** @param {HTMLElement} stage */
export function startPointer(stage) {
  /** Pointers that are down. @type {Map<number, Pixel>} */
  const down = new Map();
  /** @type {{at: Pixel, reach: number, begun: boolean, dragging: boolean, drag?: Function}} */
  let press = null;

  /** @param {MouseEvent} event */
  const pixelOf = (event) => {
    const { left, top } = stage.getBoundingClientRect();
    return { left: event.clientX - left, top: event.clientY - top };
  };
  const begin = (tool = state.ui.tool) => {
    press.begun = true;
    press.drag = useTool(tool, press.at, press.reach);
  };

  stage.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, pixelOf(event));
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
    press = null;
    if (down.size > 1) return;
    const finger = event.pointerType === "touch";
    hoverAt(null);
    adjust({ "ui.cursor": null });
    beginGesture();
    press = { at: pixelOf(event), reach: finger ? FINGER_REACH : MOUSE_REACH };
    // A finger may yet turn out to be a scroll or half of a pinch.
    if (!finger) begin(event.button === 1 || event.shiftKey ? "pan" : undefined);
  });

  stage.addEventListener("pointermove", (event) => {
    const to = pixelOf(event);
    const from = down.get(event.pointerId);
    if (!from) return hoverAt(event.pointerType === "touch" ? null : to);
    down.set(event.pointerId, to);
    if (down.size === 2 && state.frame) {
      const other = [...down.values()].find((pixel) => pixel !== to);
      const zoom = gap(to, other) / Math.max(1, gap(from, other));
      moveView(midpoint(from, other), midpoint(to, other), zoom);
      adjust({ "ui.moving": true });
    } else if (press && (press.dragging || gap(to, press.at) > DRAG_THRESHOLD)) {
      press.dragging = true;
      if (!press.begun && scrolls()) return;
      if (!press.begun) begin();
      adjust({ "ui.moving": true });
      press.drag?.(to);
    }
  });

  /** With a tool that only taps, a finger on empty stage scrolls the page. */
  const scrolls = () =>
    TAP_TOOLS.includes(state.ui.tool) &&
    !under(press.at, press.reach).some((hit) => "query" in hit);

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!down.delete(event.pointerId)) return;
    const tapped = press && !press.begun && gap(pixelOf(event), press.at) <= FINGER_REACH;
    if (tapped && event.type === "pointerup") begin();
    press = null;
    if (!down.size) endGesture();
  };
  stage.addEventListener("pointerup", lift);
  stage.addEventListener("pointercancel", lift);
  stage.addEventListener("pointerleave", () => hoverAt(null));
  const holdPage = (event) => {
    if (event.cancelable && (down.size > 1 || (press && (press.begun || !scrolls()))))
      event.preventDefault();
  };
  stage.addEventListener("touchmove", holdPage, { passive: false });

  let wheelRest;
  const onWheel = (event) => {
    // A bare wheel scrolls the page. Trackpads report a pinch as Ctrl with the wheel.
    if (!state.frame || !(event.ctrlKey || event.metaKey || state.ui.tool === "pan")) return;
    event.preventDefault();
    moveView(pixelOf(event), pixelOf(event), Math.exp(-event.deltaY * WHEEL_ZOOM));
    adjust({ "ui.gesture": true, "ui.moving": true });
    clearTimeout(wheelRest);
    wheelRest = setTimeout(endGesture, WHEEL_REST_MS);
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
