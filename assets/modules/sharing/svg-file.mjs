// Turns a sheet, as the browser has laid it out, into a plain SVG file, and that into a PNG.

import { createElement, findAll, required } from "../core/dom.mjs";
import { traceShape } from "../stage/glyphs.mjs";
import { onCanvas, svgElement, svgPen } from "./svg-pen.mjs";

const PNG_WIDTH = 2800;
const SIDES = ["top", "right", "bottom", "left"];
// XML cannot hold these, though a class's name can.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const NOT_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

/** @param {string} color As the browser computes it. */
const isClear = (color) => color === "rgba(0, 0, 0, 0)";

/**
 * @param {Element} out
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function addBox(out, { x, y, width, height, right, bottom }, style) {
  const [fill, rx] = [style.backgroundColor, Number.parseFloat(style.borderRadius) || undefined];
  const rect = { x, y, width, height, rx, fill };
  // A rounded box has the same border all round.
  if (rx && style.borderTopWidth !== "0px" && !isClear(style.borderTopColor))
    return out.append(svgElement("rect", { ...rect, stroke: style.borderTopColor }));
  if (!isClear(fill)) out.append(svgElement("rect", rect));
  const corners = [`${x} ${y}`, `${right} ${y}`, `${right} ${bottom}`, `${x} ${bottom}`];
  for (const [i, side] of SIDES.entries()) {
    const [size, stroke] = ["width", "color"].map((part) =>
      style.getPropertyValue(`border-${side}-${part}`),
    );
    const d = `M${corners[i]}L${corners[(i + 1) % 4]}`;
    if (size !== "0px" && !isClear(stroke))
      out.append(svgElement("path", { d, stroke, "stroke-width": size }));
  }
}

/**
 * @param {Element} out
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 */
function addText(out, node, style) {
  /** @type {{text: string, box: DOMRect}[]} */
  const lines = [];
  const range = new Range();
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const [box, line] = [range.getBoundingClientRect(), lines.at(-1)];
    if (line && (!box.width || box.y < line.box.y + box.height / 2)) {
      line.text += letter;
      line.box.x = Math.min(line.box.x, box.width ? box.x : Infinity); // as in Arabic
    } else if (box.width) lines.push({ text: letter, box });
  }
  const font = {
    "font-family": style.fontFamily,
    "font-size": style.fontSize,
    "font-weight": style.fontWeight,
    fill: style.color,
  };
  for (const { text, box } of lines)
    out.append(svgElement("text", { x: box.x, y: box.y + 0.8 * box.height, ...font }, text));
}

/**
 * @param {Element} out
 * @param {HTMLImageElement} image So small that each pixel becomes a square.
 * @param {DOMRect} box
 */
function addPixels(out, image, { x, y, width, height }) {
  const [cols, rows] = [image.naturalWidth, image.naturalHeight];
  const { data } = onCanvas(image).getImageData(0, 0, cols, rows);
  const size = { width: 1, height: 1, "shape-rendering": "crispEdges" };
  const squares = Array.from({ length: cols * rows }, (_, i) => {
    const fill = `rgb(${data.slice(4 * i, 4 * i + 3).join()})`;
    return svgElement("rect", { x: i % cols, y: Math.floor(i / cols), ...size, fill });
  });
  const transform = `translate(${x} ${y}) scale(${width / cols} ${height / rows})`;
  out.append(svgElement("g", { transform }, ...squares));
}

/**
 * @param {Element} out
 * @param {SVGSVGElement} svg The stage's or Plotly's.
 * @param {DOMRect} box
 */
function addSvg(out, svg, { x, y, width, height }) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const texts = findAll("text", copy);
  for (const [i, text] of findAll(".main-svg text", svg).entries()) {
    const { fill, stroke, strokeWidth } = getComputedStyle(text);
    Object.assign(texts[i].style, { fill, stroke: "none" });
    if (stroke === "none") continue;
    // Few programs can paint a text's halo first, so it is a text of its own.
    const halo = /** @type {SVGElement} */ (texts[i].cloneNode(true));
    Object.assign(halo.style, { stroke, strokeWidth, strokeLinejoin: "round" });
    texts[i].before(halo);
  }
  // Plotly puts the page's address in front of these.
  for (const part of findAll("[clip-path]", copy)) {
    const name = /#([\w-]+)\W*$/.exec(required(part.getAttribute("clip-path")))?.[1];
    part.setAttribute("clip-path", `url(#${name})`);
  }
  copy.removeAttribute("style");
  for (const [name, value] of Object.entries({ x, y, width, height }))
    copy.setAttribute(name, String(value));
  out.append(copy);
}

/**
 * @param {Element} out
 * @param {Element} element
 */
function addElement(out, element) {
  const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
  if (style.display === "none") return;
  if (element instanceof SVGSVGElement) return addSvg(out, element, box);
  const shape = /--shape-(\w+)/.exec(element.getAttribute("style") ?? "")?.[1];
  if (shape) {
    const pen = Object.assign(svgPen(out), { fillStyle: style.backgroundColor });
    traceShape(pen, shape, box.x + box.width / 2, box.y + box.height / 2, box.width / 3);
    return pen.fill();
  }
  if (element instanceof HTMLImageElement) addPixels(out, element, box);
  addBox(out, box, style);
  for (const child of element.childNodes) {
    if (child instanceof Text) addText(out, child, style);
    else if (child instanceof Element) addElement(out, child);
  }
}

/** @param {HTMLElement} sheet It must be in the page. */
export function svgFile(sheet) {
  const { x, y, width, height } = sheet.getBoundingClientRect();
  const content = svgElement("g", { transform: `translate(${-x} ${-y})` });
  addElement(content, sheet);
  const svg = svgElement("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, content);
  const text = new XMLSerializer().serializeToString(svg).replace(NOT_XML, "");
  return new Blob([text], { type: "image/svg+xml" });
}

/**
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
export async function pngFile(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const size = { width: PNG_WIDTH, height: Math.floor((PNG_WIDTH * image.height) / image.width) };
  const canvas = /** @type {HTMLCanvasElement} */ (createElement("canvas", size));
  required(canvas.getContext("2d")).drawImage(image, 0, 0, size.width, size.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(required(blob))));
}
