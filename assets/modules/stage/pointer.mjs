// Mouse, pen and touch on the stage.

import { required } from "../core/dom.mjs";
import {
  beginGesture,
  changeDetector,
  endGesture,
  setState,
  state,
  subscribe,
} from "../core/store.mjs";
import { pixelDistance, toData } from "./frame.mjs";
import { useTool } from "./held-presses.mjs";
import { dragView } from "./slow-screens.mjs";
import { targetsAt } from "./tools.mjs";

/** @typedef {{at: Pixel, reach: number, begun?: true, dragging?: true, drag?: Drag}} Press */

export const MOUSE_REACH = 7;
const FINGER_REACH = 16;
// A hand trembles: shorter movements are still a click.
const DRAG_THRESHOLD = 4;
const WHEEL_ZOOM = 0.004;
const WHEEL_REST_MS = 150;

/** @type {(a: Pixel, b: Pixel) => Pixel} */
const midpoint = (a, b) => ({ left: (a.left + b.left) / 2, top: (a.top + b.top) / 2 });

/**
 * @param {Pixel | null} pixel Where a pointer or the keyboard's cursor rests, if anywhere.
 * @param {Tool} tool
 */
export function hoverAt(pixel, tool) {
  const [near] = pixel ? targetsAt(pixel, MOUSE_REACH) : [];
  const previews = pixel && state.frame && tool.previews && near?.query === undefined;
  const neighbor = state.view.evidence?.rows.find(({ row }) => row === near?.row);
  setState({
    "ui.hover": previews ? toData(pixel) : null,
    "ui.lit": neighbor ? `row ${neighbor.row}` : null,
    ...(!previews && { "ui.preview": null }),
  });
}

/**
 * @param {HTMLElement} stage
 * @param {Tools} tools
 */
export function startPointer(stage, tools) {
  const tool = () => tools[state.ui.tool];
  /** Pointers that are down. @type {Map<number, Pixel>} */
  const down = new Map();
  /** @type {Press | null} */
  let press = null;

  /** @param {MouseEvent} event */
  const pixelOf = (event) => {
    const { left, top } = stage.getBoundingClientRect();
    return { left: event.clientX - left, top: event.clientY - top };
  };
  /** @param {Press} press */
  const begin = (press, using = tool()) => {
    press.begun = true;
    press.drag = useTool(using, press.at, press.reach);
  };
  /** @param {Press} press */
  const scrolls = ({ at, reach }) =>
    tool().letsPageScroll && !targetsAt(at, reach).some((hit) => "query" in hit);

  stage.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, pixelOf(event));
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
    press = null;
    if (down.size > 1) return;
    const finger = event.pointerType === "touch";
    hoverAt(null, tool());
    setState({ "ui.cursor": null });
    beginGesture();
    press = { at: pixelOf(event), reach: finger ? FINGER_REACH : MOUSE_REACH };
    // A finger may yet turn out to be a scroll or half of a pinch.
    if (!finger) begin(press, event.button === 1 || event.shiftKey ? tools.pan : tool());
  });

  stage.addEventListener("pointermove", (event) => {
    const to = pixelOf(event);
    const from = down.get(event.pointerId);
    if (!from) return hoverAt(event.pointerType === "touch" ? null : to, tool());
    down.set(event.pointerId, to);
    if (down.size === 2 && state.frame) {
      const other = required([...down.values()].find((pixel) => pixel !== to));
      const zoom = pixelDistance(to, other) / Math.max(1, pixelDistance(from, other));
      dragView(midpoint(from, other), midpoint(to, other), zoom);
      setState({ "ui.moving": true });
    } else if (press && (press.dragging || pixelDistance(to, press.at) > DRAG_THRESHOLD)) {
      press.dragging = true;
      if (!press.begun && scrolls(press)) return;
      if (!press.begun) begin(press);
      setState({ "ui.moving": true });
      press.drag?.(to);
    }
  });

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!down.delete(event.pointerId)) return;
    const tapped = event.type === "pointerup" && press && !press.begun ? press : null;
    if (tapped && pixelDistance(pixelOf(event), tapped.at) <= FINGER_REACH) begin(tapped);
    press = null;
    if (!down.size) endGesture();
  };
  stage.addEventListener("pointerup", lift);
  stage.addEventListener("pointercancel", lift);
  stage.addEventListener("pointerleave", () => hoverAt(null, tool()));
  /** @param {TouchEvent} event */
  const holdPage = (event) => {
    if (event.cancelable && (down.size > 1 || (press && (press.begun || !scrolls(press)))))
      event.preventDefault();
  };
  stage.addEventListener("touchmove", holdPage, { passive: false });

  let wheelRest = 0;
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    // A bare wheel scrolls the page. Trackpads report a pinch as Ctrl with the wheel.
    if (!state.frame || !(event.ctrlKey || event.metaKey || tool().wheelZooms)) return;
    event.preventDefault();
    dragView(pixelOf(event), pixelOf(event), Math.exp(-event.deltaY * WHEEL_ZOOM));
    setState({ "ui.gesture": true, "ui.moving": true });
    clearTimeout(wheelRest);
    wheelRest = setTimeout(endGesture, WHEEL_REST_MS);
  };
  stage.addEventListener("wheel", onWheel, { passive: false });

  const toolChanged = changeDetector();
  subscribe(() => {
    if (!toolChanged(tool())) return;
    stage.style.cursor = tool().cursor ?? "crosshair";
    stage.style.touchAction = tool().letsPageScroll ? "pan-y" : "none";
  });
}
