// A stand-in for a canvas's context that writes SVG, so that the stage's painters can make vectors.

import { createElement, required } from "../core/dom.mjs";

/** @param {number} value */
export const short = (value) => Math.round(value * 100) / 100;

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes Those that are undefined are left out.
 * @param {...(Node | string)} children Strings stay text.
 */
export function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    element.setAttribute(name, String(typeof value === "number" ? short(value) : value));
  }
  element.append(...children);
  return element;
}

/** @param {ImageBitmap | HTMLImageElement} image */
export function onCanvas(image) {
  const [width, height] =
    image instanceof Image
      ? [image.naturalWidth, image.naturalHeight]
      : [image.width, image.height];
  const canvas = /** @type {HTMLCanvasElement} */ (createElement("canvas", { width, height }));
  const context = required(canvas.getContext("2d"));
  context.drawImage(image, 0, 0);
  return context;
}

/**
 * @param {Element} svg Takes what is painted.
 * @returns {Pen} It has only what the painters use. Its arcs are whole circles.
 */
export function svgPen(svg) {
  const ruler = required(document.createElement("canvas").getContext("2d"));
  /** @type {object[]} */
  const saved = [];
  let path = "";
  const opacity = () => (pen.globalAlpha < 1 ? pen.globalAlpha : undefined);
  const filled = () => ({ fill: pen.fillStyle, opacity: opacity() });
  const stroked = () => ({
    fill: "none",
    stroke: pen.strokeStyle,
    "stroke-width": pen.lineWidth,
    "stroke-dasharray": pen.dash.join(" ") || undefined,
    opacity: opacity(),
  });
  /** @param {() => object} paint */
  const writer =
    (paint) =>
    (/** @type {string} */ text, x = 0, y = 0) => {
      const [, weight, size, family] = required(/(\d+) (\S+) (.+)/.exec(pen.font));
      const font = { "font-weight": weight, "font-size": size, "font-family": family };
      svg.append(svgElement("text", { x, y, "text-anchor": "middle", ...font, ...paint() }, text));
    };
  /** @param {string} letter */
  const step =
    (letter) =>
    (x = 0, y = 0) => {
      path += `${letter}${short(x)} ${short(y)}`;
    };
  const pen = {
    fillStyle: "",
    strokeStyle: "",
    lineWidth: 1,
    globalAlpha: 1,
    font: "",
    dash: /** @type {number[]} */ ([]),
    /** @type {() => void} */
    save: () => void saved.push({ ...pen }),
    /** @type {() => void} */
    restore: () => void Object.assign(pen, saved.pop()),
    /** @param {number[]} dash */
    setLineDash(dash) {
      pen.dash = dash;
    },
    beginPath() {
      path = "";
    },
    moveTo: step("M"),
    lineTo: step("L"),
    arc(_x = 0, _y = 0, radius = 0) {
      const r = short(radius);
      path += `a${r} ${r} 0 1 0 ${-2 * r} 0a${r} ${r} 0 1 0 ${2 * r} 0`;
    },
    closePath() {
      path += "Z";
    },
    fill: () => svg.append(svgElement("path", { d: path, ...filled() })),
    stroke: () => svg.append(svgElement("path", { d: path, ...stroked() })),
    fillText: writer(filled),
    strokeText: writer(stroked),
    /** @param {string} text */
    measureText(text) {
      ruler.font = pen.font;
      return ruler.measureText(text);
    },
    /** @param {ImageBitmap} image */
    drawImage(image, x = 0, y = 0, width = 0, height = 0) {
      const element = svgElement("image", { x, y, width, height, preserveAspectRatio: "none" });
      // Older programs know only this form of the attribute.
      const address = onCanvas(image).canvas.toDataURL();
      element.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", address);
      svg.append(element);
    },
  };
  for (const part of ["linecap", "linejoin"]) svg.setAttribute(`stroke-${part}`, "round");
  return /** @type {Pen} */ (/** @type {unknown} */ (pen));
}
