// Small helpers for elements and events.

/**
 * @template T
 * @param {T} value One that the caller knows to be there.
 * @returns {NonNullable<T>}
 */
export function required(value) {
  if (value == null) throw new TypeError("A required value is missing.");
  return value;
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The playground's own address, from any page. */
export const rootAddress = () => new URL("./", document.baseURI).href;

/** @param {string} id */
export const byId = (id) => required(document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const findAll = (selector, within = document) =>
  /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @template {Element} [T=HTMLElement]
 * @param {Event} event
 * @param {string} selector
 * @returns {T | null} The event's target, or the nearest element around it, that matches.
 */
export const closestTo = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {Event} event */
export const isTyping = (event) =>
  Boolean(closestTo(event, "textarea, [type=text], [type=number]"));

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children Strings stay text.
 */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The page itself cannot tell: a translator may have changed it. @type {WeakMap<Element, string>} */
const lastWritten = new WeakMap();

/**
 * Writes only a new text. Screen readers repeat, and translators redo, whatever is written.
 * @param {Element} element
 * @param {unknown} text
 */
export function setText(element, text) {
  const words = String(text);
  if (words !== (lastWritten.get(element) ?? element.textContent)) element.textContent = words;
  lastWritten.set(element, words);
}
