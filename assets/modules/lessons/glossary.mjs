// Opens a term's definition in place, and finds the term that the glossary's address names.

import { closestTo } from "../core/dom.mjs";
import { pageData, setState } from "../core/store.mjs";

/** @param {Event} event */
function toggleDefinition(event) {
  const term = closestTo(event, "[data-term]");
  const definition = term?.parentElement?.querySelector(`[data-defines="${term.dataset.term}"]`);
  if (!term || !definition) return;
  event.preventDefault();
  event.stopImmediatePropagation(); // the key must not also turn a slide
  const isOpen = definition.hasAttribute("hidden");
  setState({ [`ui.defined.${term.dataset.term}`]: isOpen });
  if (isOpen) requestAnimationFrame(() => definition.scrollIntoView({ block: "nearest" }));
}

/** The terms arrive after the page has loaded, so the browser must look for the anchor again. */
function goToTerm() {
  if (!document.querySelector(".glossary dl")) return;
  document.removeEventListener("tree-drawn", goToTerm);
  if (location.hash) location.replace(location.href);
}

/**
 * A link's own address may differ from the page's by a last slash, which would load it again.
 * @param {Event} event
 */
function followAnchor(event) {
  const link = closestTo(event, ".glossary a[href*='#']");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  location.hash = link.hash;
}

export function startGlossary() {
  document.addEventListener("click", toggleDefinition);
  addEventListener(
    "keydown",
    (event) => ["Enter", " "].includes(event.key) && toggleDefinition(event),
    { capture: true },
  );
  if (pageData.page !== "glossary") return;
  document.addEventListener("tree-drawn", goToTerm);
  document.addEventListener("click", followAnchor);
}
