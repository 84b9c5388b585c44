// The k slider. Keys and screen readers get the native input, whose value is k itself; the
// pointer gets a stretched track, so that small k stays easy to hit among thousands.

import {
  adjust,
  changeDetector,
  dataIsShown,
  edit,
  start,
  state,
  subscribe,
} from "../core/store.mjs";

// Steps are about even up to this k, and shrink logarithmically beyond it.
const KNEE = 8;
// Where the track ends while there are no points to count.
const EMPTY_END = 30;

/** @param {number} k */
const stretch = (k) => Math.log1p((k - 1) / KNEE);

export function startKSlider() {
  const slider = document.getElementById("k");
  const box = document.getElementById("k-number");
  const track = slider.parentElement;

  /** @param {PointerEvent} event */
  const follow = (event) => {
    const { left, width } = track.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
    edit({ "model.k": Math.round(1 + KNEE * Math.expm1(share * stretch(Number(slider.max)))) });
  };
  slider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    slider.focus({ focusVisible: false, preventScroll: true });
    slider.setPointerCapture(event.pointerId);
    follow(event);
  });
  slider.addEventListener("pointermove", (event) => {
    if (!slider.hasPointerCapture(event.pointerId)) return;
    adjust({ "ui.moving": true });
    follow(event);
  });
  // The native slider would also follow the pointer, on its own even scale.
  for (const type of ["mousedown", "touchstart"]) {
    slider.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  for (const field of [slider, box]) {
    field.addEventListener("input", () => {
      // Points may still be on their way, or about to be drawn.
      const mayGrow = state.scene.data.kind === "drawn" || !dataIsShown();
      const k = Math.min(field.valueAsNumber, mayGrow ? start.limits.points : Number(field.max));
      if (Number.isInteger(k) && k >= 1) edit({ "model.k": k });
    });
  }

  box.addEventListener("blur", () => {
    box.value = slider.value;
  });

  const changed = changeDetector();
  subscribe(() => {
    const count = dataIsShown() || !state.ui.late ? state.view.training : 0;
    const most = count || Math.max(state.scene.model.k, EMPTY_END);
    const k = Math.min(state.scene.model.k, most);
    if (!changed(k, most)) return;
    slider.max = box.max = most;
    slider.value = k;
    if (document.activeElement !== box) box.value = k;
    track.style.setProperty("--share", most > 1 ? stretch(k) / stretch(most) : 0);
  });
}
