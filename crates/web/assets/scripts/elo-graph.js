// The graph of the first player's Elo in a match.

/** @import { Checkpoint } from "#types" */
import { svg } from "./dom.js";
import { GUTTER, gridLines, polyline, scale } from "./plot.js";
import { counted } from "./words.js";

/**
 * The estimate as the games come in, inside its 95% interval.
 * @param {Checkpoint[]} history
 * @param {number} width
 * @param {number} height
 */
export function eloGraph(history, width, height) {
  // The first intervals are so wide that they would flatten all the rest.
  const settled = history.slice(Math.floor(history.length / 5));
  const low = Math.min(0, ...settled.map(({ elo, elo_error }) => elo - elo_error));
  const high = Math.max(0, ...settled.map(({ elo, elo_error }) => elo + elo_error));
  const games = history.at(-1)?.games ?? 0;
  const [right, floor] = [width - 4, height - 24];
  const [x, y] = [scale(0, games, GUTTER, right), scale(low, high, floor, 8)];
  /** @param {number} errors */
  const trace = (errors) =>
    history.map((it) => [
      x(it.games),
      y(Math.max(low, Math.min(it.elo + errors * it.elo_error, high))),
    ]);
  const foot = { class: "tick", x: right, y: height - 7 };
  return [
    svg("path", { class: "interval", d: polyline([...trace(1), ...trace(-1).reverse()]) }),
    ...gridLines(roundValues(low, high), y, right),
    svg("path", { class: "estimate", d: polyline(trace(0)) }),
    svg("text", foot, `${counted(games, "game")}, with the 95% interval`),
  ];
}

/**
 * A few round numbers from `low` to `high`.
 * @param {number} low
 * @param {number} high
 */
function roundValues(low, high) {
  const steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
  const step = steps.find((it) => (high - low) / it <= 5) ?? 1000;
  const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}
