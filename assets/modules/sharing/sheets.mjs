// A sheet is one figure on white paper, with its title and caption. Files and handouts use them.

import { createElement, findAll, required } from "../core/dom.mjs";
import { askUntilServed } from "../core/server.mjs";

/**
 * @param {string} className
 * @param {...(Node | string)} children
 */
export const box = (className, ...children) => createElement("div", { className }, ...children);

/**
 * @param {string} className
 * @returns {HTMLElement} A place out of sight, in the colors of paper. Remove it when done.
 */
export const newDesk = (className) =>
  document.body.appendChild(
    createElement("div", { className: `desk on-paper ${className}`, inert: true }),
  );

/**
 * @param {HTMLElement} parent
 * @param {string} className
 * @param {string | null} title
 * @param {string[]} sentences Of the caption. One that it, or a sheet beside it, holds is left out.
 * @returns {HTMLElement} The sheet's empty body.
 */
export function addSheet(parent, className, title, sentences) {
  const beside = findAll("figcaption", parent).map((other) => other.textContent ?? "");
  const caption = sentences.filter(
    (text, i) => ![...beside, ...sentences.slice(i + 1)].some((s) => s.includes(text)),
  );
  const body = box("sheet-body");
  const parts = [
    box("sheet-title", title ?? ""),
    body,
    createElement("figcaption", {}, caption.join(" ").trim()),
  ];
  parent.append(createElement("figure", { className }, ...parts));
  return body;
}

/**
 * @param {TreeNode[]} nodes From Python.
 * @returns {Node[]} Plain copies, which React does not own.
 */
export function elementsOf(nodes) {
  const holder = box("");
  const root = window.ReactDOM.createRoot(holder);
  window.ReactDOM.flushSync(() =>
    root.render(window.knn_playground.drawNode(["div", {}, ...nodes])),
  );
  const copies = [...required(holder.firstChild).cloneNode(true).childNodes];
  root.unmount();
  return copies;
}

/**
 * @param {HTMLElement} place Its size becomes the graph's.
 * @param {PlotlyFigure} figure
 */
export async function drawGraph(place, figure) {
  const { data, layout } = window.knn_playground.withColorsOf(place, figure);
  const { clientWidth: width, clientHeight: height } = place;
  const graph = place.appendChild(box(""));
  await window.Plotly.newPlot(graph, data, { ...layout, width, height }, { staticPlot: true });
}

/**
 * @param {HTMLElement} parent
 * @param {ChartSheet} chart
 */
export async function addChart(
  parent,
  { kind, wide, title, note, caption, height, figure, nodes },
) {
  const body = addSheet(parent, `${kind}-sheet ${wide ? "wide-sheet" : ""}`, title, [
    note ?? "",
    caption,
  ]);
  if (figure) {
    body.classList.add("drawing");
    if (height) body.style.setProperty("--height", height);
    return drawGraph(body, figure);
  }
  body.append(...elementsOf(nodes ?? []));
  const images = /** @type {HTMLImageElement[]} */ (findAll("img", body));
  await Promise.all(images.map((image) => image.decode()));
}

/**
 * @param {Scene} scene Of a lesson's step.
 * @returns {Promise<StepSheet>} Once its experiments have all run.
 */
export async function stepSheet(scene) {
  for (let memo = null; ; ) {
    /** @type {StepSheet} */
    const reply = await askUntilServed("step-sheet", { scene, memo });
    if (!reply.more) return reply;
    memo = reply.memo;
  }
}
