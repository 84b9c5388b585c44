// Binds the page's controls to the store by their attributes. Python's `bind` writes them.

import { closestTo, findAll, required, setText } from "./dom.mjs";
import {
  beginGesture,
  changeDetector,
  endGesture,
  isOffered,
  setState,
  setWithUndo,
  state,
  subscribe,
  valueAt,
} from "./store.mjs";

/** @typedef {HTMLInputElement & Partial<Pick<HTMLSelectElement, "selectedOptions">>} Field */

/**
 * @param {string} condition Terms joined by "&": `path`, `!path`, `path=a|b` or `!path=a|b`.
 * @returns {boolean}
 */
export function conditionHolds(condition) {
  return condition.split("&").every((term) => {
    const negated = term.startsWith("!");
    const [path, options] = term.slice(Number(negated)).split("=");
    const value = valueAt(path);
    return negated !== (options ? options.split("|").includes(String(value)) : Boolean(value));
  });
}

/** @param {Field} field */
export function fieldValue(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "range" || field.type === "number") return field.valueAsNumber;
  return field.tagName === "SELECT" ? JSON.parse(field.value) : field.value.toWellFormed();
}

/**
 * @param {HTMLElement | undefined} element
 * @returns {Changes}
 */
const changesOf = (element) => JSON.parse(element?.dataset.set ?? "{}");

/**
 * @param {Field} field
 * @returns {boolean} Whether the store took its value.
 */
function takeValue(field) {
  const path = field.dataset.field;
  if (!path || (field.type === "number" && !(field.value && field.checkValidity()))) return false;
  if (field.type === "range" && state.ui.gesture) setState({ "ui.moving": true });
  const option = field.selectedOptions?.[0];
  setWithUndo({ [path]: fieldValue(field), ...changesOf(field), ...changesOf(option) });
  return true;
}

/**
 * @param {HTMLElement} element
 * @param {unknown} value
 */
function showValue(element, value) {
  const field = /** @type {Field} */ (element);
  if (value === undefined) return;
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (field.tagName === "SELECT") field.value = JSON.stringify(value);
  else if (field.type === "range" || field !== document.activeElement)
    field.value = `${value ?? ""}`;
}

/**
 * For each attribute: how to look up what it names, and how to show that.
 * @type {Record<string, [(named: string) => unknown, typeof showValue]>}
 */
const BINDINGS = {
  field: [valueAt, showValue],
  when: [conditionHolds, (element, met) => element.toggleAttribute("hidden", !met)],
  enabled: [conditionHolds, (element, met) => element.toggleAttribute("disabled", !met)],
  pressed: [conditionHolds, (element, met) => element.setAttribute("aria-pressed", `${met}`)],
  expanded: [conditionHolds, (element, met) => element.setAttribute("aria-expanded", `${met}`)],
  text: [valueAt, (element, text) => setText(element, text ?? "")],
  href: [valueAt, (element, address) => element.setAttribute("href", `${address ?? ""}`)],
  control: [isOffered, (element, offered) => element.classList.toggle("withheld", !offered)],
};
const BOUND = Object.keys(BINDINGS)
  .map((name) => `[data-${name}]`)
  .join();

/** Each updates one element, and touches it only for a new value. @type {(() => void)[]} */
let updaters = [];
const pageChanged = changeDetector();

function show() {
  const { page, drawer, tool } = state.ui;
  if (pageChanged(page, drawer, tool))
    Object.assign(document.body.dataset, { page, drawer: drawer ?? "", tool });
  for (const update of updaters) update();
}

/** Find the bound elements afresh, and show the state in every one. */
function rebind() {
  updaters = Object.entries(BINDINGS).flatMap(([name, [lookUp, display]]) =>
    findAll(`[data-${name}]`).map((element) => {
      const [named, changed] = [required(element.dataset[name]), changeDetector()];
      return () => {
        const value = lookUp(named);
        if (changed(value)) display(element, value);
      };
    }),
  );
  show();
}

/** @param {Commands} commands */
export function startControls(commands) {
  /** @param {HTMLElement | null} source */
  const runCommand = (source) =>
    source?.dataset.command && commands[source.dataset.command](source);
  document.addEventListener("input", (event) => {
    const field = /** @type {Field} */ (event.target);
    if (takeValue(field)) runCommand(field);
  });
  document.addEventListener("click", (event) => {
    const button = closestTo(event, "button[data-set], button[data-command]");
    if (!button) return;
    const { pressed = "", unset } = button.dataset;
    setWithUndo(unset && conditionHolds(pressed) ? JSON.parse(unset) : changesOf(button));
    runCommand(button);
  });
  // A field whose value the store did not take, such as one left half typed, goes back.
  for (const type of ["change", "focusout"]) {
    document.addEventListener(
      type,
      (event) => closestTo(event, "[data-field]") && setTimeout(rebind),
    );
  }
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    runCommand(closestTo(event, "form"));
  });
  const grab = (/** @type {Event} */ event) => closestTo(event, "[type=range]") && beginGesture();
  document.addEventListener("pointerdown", grab, { capture: true });
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, (event) => {
      if (state.ui.gesture && !closestTo(event, "#stage")) endGesture();
    });
  }
  // Dash callbacks bring new controls.
  new MutationObserver((records) => {
    const nodes = records.flatMap((record) => [...record.addedNodes]);
    const added = nodes.filter((node) => node instanceof Element);
    if (added.some((element) => element.matches(BOUND) || element.querySelector(BOUND))) rebind();
  }).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("tree-drawn", rebind);
  rebind();
  subscribe(show);
}
