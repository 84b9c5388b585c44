// The k slider. Keys and screen readers get the native input, whose value is k itself; the
// pointer gets a stretched track, so that small k stays easy to hit among thousands.

import { inputById, required } from "../core/dom.mjs";
import {
  changeDetector,
  isDataShown,
  pageData,
  setState,
  setWithUndo,
  state,
  subscribe,
} from "../core/store.mjs";
import { clamp } from "./frame.mjs";

// Steps are about even up to this k, and shrink logarithmically beyond it.
const KNEE = 8;
// Where the track ends while there are no points to count.
const EMPTY_END = 30;

/** @param {number} k */
const stretch = (k) => Math.log1p((k - 1) / KNEE);

export function startKSlider() {
  const slider = inputById("k");
  const box = inputById("k-number");
  const track = required(slider.parentElement);

  /** @param {PointerEvent} event */
  const follow = (event) => {
    const { left, width } = track.getBoundingClientRect();
    const share = clamp((event.clientX - left) / width, 0, 1);
    setWithUndo({
      "model.k": Math.round(1 + KNEE * Math.expm1(share * stretch(Number(slider.max)))),
    });
  };
  slider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    slider.focus({ focusVisible: false, preventScroll: true });
    slider.setPointerCapture(event.pointerId);
    follow(event);
  });
  slider.addEventListener("pointermove", (event) => {
    if (!slider.hasPointerCapture(event.pointerId)) return;
    setState({ "ui.moving": true });
    follow(event);
  });
  // The native slider would also follow the pointer, on its own even scale.
  for (const type of ["mousedown", "touchstart"]) {
    slider.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  for (const field of [slider, box]) {
    field.addEventListener("input", () => {
      // Points may still be on their way, or about to be drawn.
      const mayGrow = state.scene.data.kind === "drawn" || !isDataShown();
      const k = Math.min(field.valueAsNumber, mayGrow ? pageData.limits.points : Number(field.max));
      if (Number.isInteger(k) && k >= 1) setWithUndo({ "model.k": k });
    });
  }

  box.addEventListener("blur", () => {
    box.value = slider.value;
  });

  const changed = changeDetector();
  subscribe(() => {
    const count = isDataShown() || !state.ui.late ? state.view.training : 0;
    const most = count || Math.max(state.scene.model.k, EMPTY_END);
    const k = Math.min(state.scene.model.k, most);
    if (!changed(k, most)) return;
    slider.max = box.max = String(most);
    slider.value = String(k);
    if (document.activeElement !== box) box.value = String(k);
    track.style.setProperty("--share", String(most > 1 ? stretch(k) / stretch(most) : 0));
  });
}
