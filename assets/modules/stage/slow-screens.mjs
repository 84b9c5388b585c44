// Keeps a drag smooth on a device that cannot paint every frame of it.

import { setState, state, subscribe } from "../core/store.mjs";
import { moveView } from "./frame.mjs";

const SLOW_FRAME_MS = 25; // one missed frame, at 60 a second
const FRAME_MS = 17;
const MOST_LOST_MS = 70; // in slow frames, before the screen counts as slow
// The picture is painted anew when the hand has rested this long, or has moved on for this long.
const PAUSE_MS = 150;
const LONGEST_MS = 700;

/** @type {HTMLElement} */
let stage;
/** How far the painted picture has been slid, and since when. */
let slid = { left: 0, top: 0, zoom: 1, since: 0 };
let timer = 0;

function showSlide() {
  const { left, top, zoom, since } = slid;
  const transform = since ? `translate(${left}px, ${top}px) scale(${zoom})` : "";
  for (const canvas of stage.querySelectorAll("canvas")) canvas.style.transform = transform;
}

function endSlide() {
  clearTimeout(timer);
  if (!slid.since) return;
  moveView({ left: 0, top: 0 }, slid, slid.zoom);
  slid = { left: 0, top: 0, zoom: 1, since: 0 };
  requestAnimationFrame(showSlide); // in the frame that paints the new view
}

/**
 * `moveView` for a drag or a pinch. On a slow screen it slides the painted picture, which is cheap.
 * @type {typeof moveView}
 */
export function dragView(from, to, zoom = 1) {
  if (!state.ui.slowScreen) return moveView(from, to, zoom);
  if (!state.ui.sliding) setState({ "ui.sliding": true });
  slid = {
    left: to.left + (slid.left - from.left) * zoom,
    top: to.top + (slid.top - from.top) * zoom,
    zoom: slid.zoom * zoom,
    since: slid.since || performance.now(),
  };
  showSlide();
  clearTimeout(timer);
  timer = setTimeout(endSlide, performance.now() - slid.since > LONGEST_MS ? 0 : PAUSE_MS);
}

/** @param {HTMLElement} element */
export function startSlowScreens(element) {
  stage = element;
  // A press straight after the wheel is aimed at the slid picture, so the view must catch up first.
  stage.addEventListener("pointerdown", endSlide, { capture: true });
  let [isWatching, last, lost] = [false, 0, 0];
  /** @param {number} now */
  const watch = (now) => {
    const took = last ? now - last : 0;
    lost = took > SLOW_FRAME_MS ? lost + took - FRAME_MS : Math.max(0, lost - FRAME_MS / 2);
    last = now;
    if (state.ui.moving && lost >= MOST_LOST_MS) setState({ "ui.slowScreen": true });
    else if (state.ui.moving) return requestAnimationFrame(watch);
    isWatching = false;
  };
  subscribe(() => {
    const { moving, slowScreen, sliding } = state.ui;
    stage.parentElement?.classList.toggle("sliding", sliding);
    if (moving && !slowScreen && !isWatching) {
      [isWatching, last, lost] = [true, 0, 0];
      requestAnimationFrame(watch);
    }
    if (moving || !slowScreen) return;
    endSlide();
    setState({ "ui.slowScreen": false, "ui.sliding": false });
  });
}
