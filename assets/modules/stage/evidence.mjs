// Fills the parts of the page that change with every click: verdict, votes, table and legend.
// They are too frequent for Dash's renderer. All their words and numbers come from Python.

import { byId, closestTo, createElement, findAll, required, setText } from "../core/dom.mjs";
import { changeDetector, isDataShown, setState, state, subscribe } from "../core/store.mjs";
import { chip } from "./glyphs.mjs";
import { nameProperties } from "./own-names.mjs";
import { MODEL_PARTS } from "./queries.mjs";
import { isOverdue } from "./view.mjs";

const WAITING = "Waiting for the answer…";
const LONG_LEGEND = 8;
const LONG_SENTENCE = 76;

/**
 * @param {HTMLElement} made
 * @param {string[]} links Pointing at it lights the first; it lights up with any of them.
 */
function linked(made, links) {
  made.dataset.link = links[0];
  made.dataset.links = links.join();
  return made;
}

/** @param {Evidence} evidence */
function showEvidence({ votes, filled, columns, rows, footnote }) {
  const bars = votes.map(({ look, share, text, link }) => {
    const bar = createElement("i", {});
    Object.assign(bar.style, { width: `${100 * share}%`, background: look.color });
    const name = createElement("span", nameProperties(), chip(look), look.name);
    return linked(
      createElement("li", {}, name, createElement("span", {}, bar), createElement("b", {}, text)),
      [link],
    );
  });
  byId("votes").replaceChildren(...bars);
  byId("filled").replaceChildren(...filled.map((sentence) => createElement("li", {}, sentence)));
  const head = createElement(
    "tr",
    {},
    ...columns.map((name) => createElement("th", { scope: "col" }, name)),
  );
  const body = rows.map(({ cells, look, links, leftOut }) => {
    const made = cells.map((cell) => createElement("td", {}, cell));
    Object.assign(made[1], nameProperties()).prepend(chip(look));
    return linked(createElement("tr", { className: leftOut ? "left-out" : "" }, ...made), links);
  });
  byId("neighbors").replaceChildren(
    createElement("thead", {}, head),
    createElement("tbody", {}, ...body),
  );
  setText(byId("neighbors-footnote"), footnote);
}

/**
 * @param {FeatureShares | null | undefined} shares
 * @param {string | null} lit The neighbor that is pointed at, if any.
 */
function showShares(shares, lit) {
  byId("shares").hidden = !shares;
  if (!shares) return;
  const { title, widths } = shares.linked[lit ?? ""] ?? shares.overall;
  const head = ["Feature", "Value", title].map((name) =>
    createElement("th", { scope: "col" }, name),
  );
  const body = shares.names.map((name, i) => {
    const bar = createElement("td", {}, widths[i]);
    bar.style.setProperty("--share", widths[i]);
    const cells = [name, shares.values[i]].map((text) =>
      createElement("td", { title: text, ...nameProperties() }, text),
    );
    return createElement("tr", {}, ...cells, bar);
  });
  byId("shares").replaceChildren(
    createElement("caption", { className: "hint" }, shares.rest),
    createElement("thead", {}, createElement("tr", {}, ...head)),
    createElement("tbody", {}, ...body),
  );
}

/** @param {StageData} data */
function showLegend(data) {
  const { legend, ramp } = state.view;
  const classes = legend.map((i) => {
    const { name } = data.classes[i];
    const text = createElement("span", { title: name }, name);
    return createElement("li", nameProperties(), chip(data.classes[i]), text);
  });
  if (ramp && !data.curve) {
    const bar = createElement("i", { className: "ramp" });
    bar.style.background = `linear-gradient(to right, ${data.shades.map((look) => look.color).join()})`;
    classes.push(createElement("li", {}, ramp.lowText, bar, ramp.highText));
  }
  if (state.view.map?.ties) {
    classes.push(createElement("li", {}, createElement("i", { className: "hatch" }), "Tied vote"));
  }
  byId("legend").replaceChildren(...classes);
  // A long legend scrolls, and so must take the keyboard.
  byId("legend").tabIndex = classes.length > LONG_LEGEND ? 0 : -1;
}

/** @param {StageData} data */
function showBrushes(data) {
  const brushes = data.classes.map((look, i) => {
    const button = createElement(
      "button",
      { type: "button", ...nameProperties() },
      chip(look),
      look.name,
    );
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
  const headline = ui.question ?? ui.headline;
  const question = state.scene.concealed ? headline : null;
  const verdict = isWaiting ? (question ?? WAITING) : (ui.problem ?? headline ?? own);
  if (verdict !== null) setText(byId("verdict"), verdict);
  byId("verdict").classList.toggle("long", (verdict ?? "").length > LONG_SENTENCE);
  setText(byId("notes"), isOld || ui.question ? "" : view.notes.join(" "));
  const { classList } = document.body;
  classList.toggle("old-answer", isOld);
  classList.toggle("old-model", isOverdue(MODEL_PARTS) && !ui.moving);
  classList.toggle("own-points", state.scene.data.kind === "drawn");
  classList.toggle("old-data", !isDataShown() && Boolean(ui.problem || (ui.late && !ui.moving)));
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
    if (dataChanged(view.data)) showBrushes(view.data);
    const { legend, ramp, map } = view;
    if (legendChanged(view.data, legend.join(), ramp?.low, ramp?.high, map?.ties))
      showLegend(view.data);
    for (const row of findAll("[data-links]", byId("evidence"))) {
      row.classList.toggle(
        "lit",
        required(row.dataset.links)
          .split(",")
          .some((link) => link === ui.lit),
      );
    }
  };
  subscribe(show);
  byId("evidence").addEventListener("pointerover", (event) => {
    setState({ "ui.lit": closestTo(event, "[data-link]")?.dataset.link ?? null });
  });
  byId("evidence").addEventListener("mouseleave", () => setState({ "ui.lit": null }));
}
