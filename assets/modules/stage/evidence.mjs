// Fills the parts of the page that change with every click: verdict, votes, table and legend.
// They are too frequent for Dash's renderer. All their words and numbers come from Python.

import { setText } from "../core/controls.mjs";
import { adjust, changeDetector, dataIsShown, state, subscribe } from "../core/store.mjs";
import { stamp } from "./glyphs.mjs";
import { MODEL_PARTS } from "./queries.mjs";
import { isOverdue } from "./view.mjs";

const WAITING = "Waiting for the answer…";
const LONG_LEGEND = 8;
const LONG_SENTENCE = 76;

/** @type {Map<string, string>} */
const swatches = new Map();

const byId = (id) => document.getElementById(id);

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children Strings stay text.
 * @returns {HTMLElement}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {import("./glyphs.mjs").Look} look */
export function swatch(look) {
  const name = look.color + look.shape;
  if (!swatches.has(name)) swatches.set(name, stamp(look, 5, "transparent", 3).toDataURL());
  return element("img", { className: "swatch", alt: "", src: swatches.get(name) });
}

/**
 * @param {HTMLElement} made
 * @param {string[]} links Pointing at it lights the first; it lights up with any of them.
 */
function linked(made, links) {
  made.dataset.link = links[0];
  made.dataset.links = links.join();
  return made;
}

/** @param {{votes: object[], columns: string[], rows: object[], footnote: string}} evidence */
function showEvidence({ votes, columns, rows, footnote }) {
  const bars = votes.map(({ look, share, text, link }) => {
    const bar = element("i", {});
    Object.assign(bar.style, { width: `${100 * share}%`, background: look.color });
    const name = element("span", {}, swatch(look), look.name);
    return linked(element("li", {}, name, element("span", {}, bar), element("b", {}, text)), [
      link,
    ]);
  });
  byId("votes").replaceChildren(...bars);
  const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
  const body = rows.map(({ cells, look, links, leftOut }) => {
    const made = cells.map((cell) => element("td", {}, cell));
    made[1].prepend(swatch(look));
    return linked(element("tr", { className: leftOut ? "left-out" : "" }, ...made), links);
  });
  byId("neighbors").replaceChildren(element("thead", {}, head), element("tbody", {}, ...body));
  setText(byId("neighbors-footnote"), footnote);
}

/**
 * @param {Record<string, any> | null} shares
 * @param {string | null} lit The neighbor that is pointed at, if any.
 */
function showShares(shares, lit) {
  byId("shares").hidden = !shares;
  if (!shares) return;
  const { title, widths } = shares.linked[lit] ?? shares.overall;
  const head = ["Feature", "Value", title].map((name) => element("th", { scope: "col" }, name));
  const body = shares.names.map((name, i) => {
    const bar = element("td", {}, widths[i]);
    bar.style.setProperty("--share", widths[i]);
    const cells = [name, shares.values[i]].map((text) => element("td", { title: text }, text));
    return element("tr", {}, ...cells, bar);
  });
  byId("shares").replaceChildren(
    element("caption", { className: "hint" }, shares.rest),
    element("thead", {}, element("tr", {}, ...head)),
    element("tbody", {}, ...body),
  );
}

function showLegend() {
  const { data, legend, ramp } = state.view;
  const classes = legend.map((i) =>
    element("li", {}, swatch(data.classes[i]), data.classes[i].name),
  );
  if (ramp && !data.curve) {
    const bar = element("i", { className: "ramp" });
    bar.style.background = `linear-gradient(to right, ${data.shades.map((look) => look.color).join()})`;
    classes.push(element("li", {}, ramp.lowText, bar, ramp.highText));
  }
  if (state.view.map?.ties) {
    classes.push(element("li", {}, element("i", { className: "hatch" }), "Tied vote"));
  }
  byId("legend").replaceChildren(...classes);
  // A long legend scrolls, and so must take the keyboard.
  byId("legend").tabIndex = classes.length > LONG_LEGEND ? 0 : -1;
}

function showBrushes() {
  const brushes = state.view.data.classes.map((look, i) => {
    const button = element("button", { type: "button" }, swatch(look), look.name);
    Object.assign(button.dataset, { set: `{"ui.brush": ${i}}`, pressed: `ui.brush=${i}` });
    return button;
  });
  byId("brushes").replaceChildren(...brushes);
}

/** Old words are replaced when their answer is overdue. In a drag, they only fade. */
function showHeadline() {
  const { view, ui } = state;
  const isOld = isOverdue([...MODEL_PARTS, "queries", "selected", "concealed"]);
  const own = view.invitations?.[ui.tool] ?? view.verdict;
  const isWaiting = isOld && !ui.moving;
  // A question is the page's own, and needs no answer from the server.
  const question = state.scene.concealed ? ui.headline : null;
  const verdict = isWaiting ? (question ?? WAITING) : (ui.problem ?? ui.headline ?? own);
  if (verdict !== undefined) setText(byId("verdict"), verdict);
  byId("verdict").classList.toggle("long", verdict?.length > LONG_SENTENCE);
  setText(byId("notes"), isOld ? "" : (view.notes?.join(" ") ?? ""));
  const { classList } = document.body;
  classList.toggle("old-answer", isOld);
  classList.toggle("old-model", isOverdue(MODEL_PARTS) && !ui.moving);
  classList.toggle("own-points", state.scene.data.kind === "drawn");
  classList.toggle("old-data", !dataIsShown() && Boolean(ui.problem || (ui.late && !ui.moving)));
}

export function startEvidence() {
  const [evidenceChanged, dataChanged, legendChanged] = [1, 2, 3].map(changeDetector);
  const sharesChanged = changeDetector();
  const show = () => {
    const { view, ui } = state;
    showHeadline();
    if (!view.data) return;
    if (evidenceChanged(view.evidence) && view.evidence) showEvidence(view.evidence);
    if (sharesChanged(view.evidence, ui.lit)) showShares(view.evidence?.shares, ui.lit);
    if (dataChanged(view.data)) showBrushes();
    const { legend, ramp, map } = view;
    if (legendChanged(view.data, legend.join(), ramp?.low, ramp?.high, map?.ties)) showLegend();
    for (const row of byId("evidence").querySelectorAll("[data-links]")) {
      row.classList.toggle("lit", row.dataset.links.split(",").includes(ui.lit));
    }
  };
  subscribe(show);
  const light = (link) => adjust({ "ui.lit": link ?? null });
  byId("evidence").addEventListener("pointerover", ({ target }) => {
    light(target.closest("[data-link]")?.dataset.link);
  });
  byId("evidence").addEventListener("mouseleave", () => light(null));
}
