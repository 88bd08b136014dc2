// How each game's board and pieces look. A cell is 100 units wide, with the first at the origin.

/** @import { Side, Snapshot } from "#types" */
import { svg } from "./dom.js";

export const CELL = 100;

/** The frame's width, as a share of the board's. It holds the coordinates. */
const RIM = 0.05;

/**
 * Everything under the pieces, and the view box that it fills.
 * @param {string} game
 * @param {Snapshot} position
 */
export function scenery(game, position) {
  const { columns, cells } = position;
  const rows = Math.ceil(cells.length / columns);
  const [width, height] = [columns * CELL, rows * CELL];
  const rim = RIM * Math.max(width, height);
  const frame = { x: -rim, y: -rim, width: width + 2 * rim, height: height + 2 * rim };
  /** @type {SVGElement[]} */
  const parts = [svg("rect", { class: "frame", ...frame, rx: rim / 2 })];
  if (game === "go") {
    parts.push(lines(columns, rows, 0.5), ...stars(columns, rows));
  } else if (game === "othello") {
    const dots = [2, 6].flatMap((x) => [2, 6].map((y) => dot(x, y)));
    parts.push(svg("rect", { class: "felt", width, height, rx: 6 }), lines(8, 8, 1, 0), ...dots);
  } else if (game === "tictactoe") {
    parts.push(lines(columns, rows, 1, 0.08), ...cellNumbers(position));
  }
  if (game === "go" || game === "othello") {
    parts.push(coordinates(position, game === "go" ? -0.4 * rim : -0.5 * rim, 0.46 * rim));
  }
  return { viewBox: Object.values(frame).join(" "), parts };
}

/**
 * A piece around the origin.
 * @param {string} game
 * @param {Side} side
 */
export function piece(game, side) {
  const attributes = { class: `piece ${side}` };
  if (game !== "tictactoe") return svg("circle", { ...attributes, r: game === "go" ? 47 : 42 });
  if (side === "white") return svg("circle", { ...attributes, r: 24 });
  return svg("path", { ...attributes, d: "M-22-22 22 22M22-22-22 22" });
}

/**
 * @param {number} columns
 * @param {number} rows
 * @param {number} first Where the first line lies, in cells from the edge.
 * @param {number} inset How far from the edge the lines end.
 */
function lines(columns, rows, first, inset = first) {
  let d = "";
  for (let x = first; x < columns; x++)
    d += `M${x * CELL} ${inset * CELL}V${(rows - inset) * CELL}`;
  for (let y = first; y < rows; y++)
    d += `M${inset * CELL} ${y * CELL}H${(columns - inset) * CELL}`;
  return svg("path", { class: "lines", d });
}

/** @type {(x: number, y: number) => SVGElement} */
const dot = (x, y) => svg("circle", { class: "star", cx: x * CELL, cy: y * CELL, r: 6 });

/**
 * @param {number} columns
 * @param {number} rows
 */
function stars(columns, rows) {
  /** @param {number} size */
  const places = (size) => {
    const edge = size < 12 ? 2.5 : 3.5;
    return [...(size < 8 ? [] : [edge, size - edge]), ...(size === 19 ? [size / 2] : [])];
  };
  const centre = columns % 2 && rows % 2 ? [dot(columns / 2, rows / 2)] : [];
  return [...centre, ...places(columns).flatMap((x) => places(rows).map((y) => dot(x, y)))];
}

/**
 * Letters above the board and numbers to its left, as the moves spell them.
 * @param {Snapshot} position
 * @param {number} offset
 * @param {number} size
 */
function coordinates({ columns, cells }, offset, size) {
  const labels = cells.flatMap(({ move }, index) => {
    const [x, y] = centre(index, columns);
    return [
      ...(index < columns ? [svg("text", { x, y: offset }, move?.slice(0, 1) ?? "")] : []),
      ...(index % columns === 0 ? [svg("text", { x: offset, y }, move?.slice(1) ?? "")] : []),
    ];
  });
  return svg("g", { class: "coordinates", "font-size": size }, ...labels);
}

/** @param {Snapshot} position */
function cellNumbers({ columns, cells }) {
  return cells.map(({ move }, index) => {
    const [x, y] = centre(index, columns);
    return svg("text", { class: "coordinates", "font-size": 7, x: x - 39, y: y - 39 }, move ?? "");
  });
}

/**
 * @param {number} index
 * @param {number} columns
 * @returns {[number, number]}
 */
export function centre(index, columns) {
  return [((index % columns) + 0.5) * CELL, (Math.floor(index / columns) + 0.5) * CELL];
}
