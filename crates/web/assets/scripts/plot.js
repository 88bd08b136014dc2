// What the two graphs share. They are drawn in pixels, so that their text is one size at any width.

import { svg } from "./dom.js";
import { signed } from "./words.js";

/** Room for the labels of the vertical axis. */
export const GUTTER = 36;

/** @typedef {(value: number) => number} Scale */

/** @type {(from: number, to: number, start: number, end: number) => Scale} */
export const scale = (from, to, start, end) => (value) =>
  start + ((value - from) / (to - from || 1)) * (end - start);

/** @type {(points: number[][]) => string} */
export const polyline = (points) => `M${points.join("L")}`;

/**
 * A line across the graph at each of `values`, with its label.
 * @param {number[]} values
 * @param {Scale} y
 * @param {number} right
 */
export function gridLines(values, y, right) {
  return values.flatMap((value) => [
    svg("path", { class: value ? "grid" : "zero", d: `M${GUTTER} ${y(value)}H${right}` }),
    svg("text", { class: "tick", x: GUTTER - 7, y: y(value) }, signed(value)),
  ]);
}

/** @type {(text: string, width: number, y: number) => SVGElement} Says why a graph has no line. */
export const emptyNote = (text, width, y) => svg("text", { class: "empty", x: width / 2, y }, text);

/**
 * Keeps a graph drawn at the size that its element has.
 * @param {SVGSVGElement} element
 * @param {(width: number, height: number) => SVGElement[]} draw
 * @returns {() => void} Draws it again.
 */
export function fitted(element, draw) {
  const redraw = () => {
    const { width, height } = element.getBoundingClientRect();
    if (width > 0) element.replaceChildren(...draw(width, height));
  };
  new ResizeObserver(redraw).observe(element);
  return redraw;
}
