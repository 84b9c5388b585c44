// Binds the page's controls to the store by their attributes. panels/controls.py writes them.

import { addQuery, clearPoints, freeLabels } from "../stage/actions.mjs";
import { zoomBy } from "../stage/frame.mjs";
import { dropPresses, waitingPresses } from "../stage/held-presses.mjs";
import * as store from "./store.mjs";

const { adjust, edit, read, state } = store;
const ZOOM_STEP = 1.5;

/** What `data-command` can name. Other modules add theirs. */
export const commands = {
  undo: () => dropPresses(waitingPresses().slice(-1)) || store.undo(),
  redo: store.redo,
  zoomIn: () => zoomBy(ZOOM_STEP),
  zoomOut: () => zoomBy(1 / ZOOM_STEP),
  fit: () => adjust({ viewport: null }),
  toTop: () => scrollTo(0, 0),
  clearPoints() {
    dropPresses(waitingPresses());
    clearPoints();
  },
  join: freeLabels,
  resample: () => edit({ "data.seed": state.scene.data.seed + 1, points: null }),
  /** @param {HTMLFormElement} form */
  typedQuery(form) {
    const values = [...form.querySelectorAll(":is(input, select):enabled")].map(fieldValue);
    addQuery(state.view.data.editable ? { x: values[0], y: values[1] ?? 0 } : { values });
  },
};

/**
 * @param {string} condition Terms joined by "&": `path`, `!path`, `path=a|b` or `!path=a|b`.
 * @returns {boolean}
 */
export function holds(condition) {
  return condition.split("&").every((term) => {
    const negated = term.startsWith("!");
    const [path, options] = term.slice(Number(negated)).split("=");
    const value = read(path);
    return negated !== (options ? options.split("|").includes(String(value)) : Boolean(value));
  });
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function fieldValue(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "range" || field.type === "number") return field.valueAsNumber;
  return field.type === "text" ? field.value : JSON.parse(field.value);
}

/**
 * @param {HTMLElement | undefined} element
 * @returns {import("./store.mjs").Changes}
 */
const changesOf = (element) => JSON.parse(element?.dataset.set ?? "{}");

/** @param {Event} event */
function onInput({ target: field }) {
  const path = field.dataset.field;
  if (!path || (field.type === "number" && !(field.value && field.checkValidity()))) return;
  if (field.type === "range" && state.ui.gesture) adjust({ "ui.moving": true });
  edit({
    [path]: fieldValue(field),
    ...changesOf(field),
    ...changesOf(field.selectedOptions?.[0]),
  });
  commands[field.dataset.command]?.(field);
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  const button = target.closest?.("button[data-set], button[data-command]");
  if (!button) return;
  const { command, pressed, unset } = button.dataset;
  edit(unset && holds(pressed) ? JSON.parse(unset) : changesOf(button));
  if (command) commands[command](button);
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {any} value
 */
function showValue(field, value) {
  if (value === undefined) return;
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (field.tagName === "SELECT") field.value = JSON.stringify(value);
  else if (field.type === "range" || field !== document.activeElement) field.value = value ?? "";
}

/**
 * For each attribute: how to look up what it names, and how to show that.
 * @type {Record<string, [(named: string) => any, (element: any, value: any) => void]>}
 */
const BINDINGS = {
  field: [read, showValue],
  when: [holds, (element, met) => element.toggleAttribute("hidden", !met)],
  enabled: [holds, (element, met) => element.toggleAttribute("disabled", !met)],
  pressed: [holds, (element, met) => element.setAttribute("aria-pressed", met)],
  text: [read, (element, text) => setText(element, text ?? "")],
  href: [read, (element, address) => element.setAttribute("href", address ?? "")],
  control: [store.allowed, (element, offered) => element.classList.toggle("withheld", !offered)],
};
const BOUND = Object.keys(BINDINGS)
  .map((name) => `[data-${name}]`)
  .join();

/** Each brings one element up to date, and touches it only for a new value. @type {Function[]} */
let updaters = [];
const pageChanged = store.changeDetector();

/**
 * Screen readers repeat a live sentence whenever it is written, even unchanged.
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function show() {
  const { page, drawer, tool } = state.ui;
  if (pageChanged(page, drawer, tool))
    Object.assign(document.body.dataset, { page, drawer: drawer ?? "", tool });
  for (const update of updaters) update();
}

/** Find the bound elements afresh, and show the state in every one. */
function rebind() {
  updaters = Object.entries(BINDINGS).flatMap(([name, [lookUp, display]]) =>
    [...document.querySelectorAll(`[data-${name}]`)].map((element) => {
      const [named, changed] = [element.dataset[name], store.changeDetector()];
      return () => {
        const value = lookUp(named);
        if (changed(value)) display(element, value);
      };
    }),
  );
  show();
}

export function startControls() {
  document.addEventListener("input", onInput);
  document.addEventListener("click", onClick);
  // A field whose value the store did not take, such as one left half typed, goes back.
  for (const type of ["change", "focusout"]) {
    document.addEventListener(type, ({ target }) => target.dataset?.field && setTimeout(rebind));
  }
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    commands[event.target.dataset.command]?.(event.target);
  });
  const grab = ({ target }) => target.type === "range" && store.beginGesture();
  document.addEventListener("pointerdown", grab, { capture: true });
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, ({ target }) => {
      if (state.ui.gesture && !target.closest?.("#stage")) store.endGesture();
    });
  }
  // Dash callbacks bring new controls.
  new MutationObserver((records) => {
    const added = records.flatMap((record) => [...record.addedNodes]);
    if (added.some((node) => node.matches?.(BOUND) || node.querySelector?.(BOUND))) rebind();
  }).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("tree-drawn", rebind);
  rebind();
  store.subscribe(show);
}
