// How sides, moves, values and results are put to people.

/** @import { EndedBy, Judgement, NamedGame, RecordedResult } from "#types" */
/** @import { Side, Snapshot, ValuedMove } from "#types" */
import { isSetUp } from "./api.js";

/** @type {Side[]} */
export const SIDES = ["black", "white"];

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "black" ? "white" : "black");

/** @type {(game: string, side: Side) => string} */
export const sideName = (game, side) =>
  (game === "tictactoe" ? { black: "X", white: "O" } : { black: "Black", white: "White" })[side];

/** @type {(game: string, move: string) => string} */
export const moveName = (game, move) =>
  isSetUp(move) ? "set-up" : game === "go" && /\d/.test(move) ? move.toUpperCase() : move;

/** @type {(game: string) => string} What a margin is counted in. */
export const unit = (game) => (game === "othello" ? "disc" : "point");

/** @type {(count: number) => string} */
export const compact = (count) => COMPACT.format(count);

/** @type {(share: number | null, digits?: number) => string} */
export const percent = (share, digits = 1) =>
  share === null ? "–" : `${(100 * share).toFixed(digits)}%`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${PLAIN.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(number: number) => string} */
export const ordinal = (number) =>
  number +
  ((number % 100) - (number % 10) === 10 ? "th" : (["th", "st", "nd", "rd"][number % 10] ?? "th"));

/**
 * @param {number | null} number
 * @param {number} digits
 */
export function signed(number, digits = 0) {
  if (number === null) return "–";
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}

/** @param {string} phrase */
export function sentence(phrase) {
  const start = phrase.startsWith("ply-") ? phrase : phrase.replace(/^./, (it) => it.toUpperCase());
  return /[.?]$/.test(start) ? start : `${start}.`;
}

/**
 * A move's value, and what goes under it in small print.
 * @param {string} game
 * @param {ValuedMove} candidate
 * @returns {[string, string]}
 */
export function valueWords(game, { kind, value, depth, nodes }) {
  if (kind === "win_rate") return [percent(value, 0), compact(nodes)];
  if (game === "othello") return [signed(value, kind === "exact" ? 0 : 1), ""];
  if (value === 0) return ["Draw", ""];
  return [value > 0 ? "Win" : "Loss", `in ${depth}`];
}

/**
 * The same for a screen reader.
 * @param {string} game
 * @param {ValuedMove} candidate
 */
export function spokenValue(game, candidate) {
  const words = valueWords(game, candidate).join(game === "go" ? ", visits " : " ");
  const kinds = { exact: "exactly", estimate: "about", win_rate: "win rate" };
  return `${kinds[candidate.kind]} ${words.trim()}`;
}

/** @type {(game: string, moves: string[]) => number} Othello's players do not count passes. */
export const moveCount = (game, moves) =>
  moves.filter((move) => !isSetUp(move) && (game !== "othello" || move !== "pass")).length;

/** @type {(record: NamedGame) => string} */
export const players = ({ game, black, white }) =>
  `${black || sideName(game.name, "black")} – ${white || sideName(game.name, "white")}`;

/** @type {(margin: number, ending?: EndedBy) => RecordedResult} The result by Black's margin. */
export const byMargin = (margin, ending = "normal") => ({
  winner: margin === 0 ? null : margin > 0 ? "black" : "white",
  lead: Math.abs(margin),
  ending,
});

/** @type {Partial<Record<EndedBy, string[]>>} A letter and a phrase for wins that have no count. */
const ENDINGS = {
  resignation: ["R", "by resignation"],
  adjudication: ["A", "by adjudication"],
  timeout: ["T", "on time"],
  forfeit: ["F", "by forfeit"],
};

/**
 * @param {string} game
 * @param {RecordedResult} outcome
 * @param {(side: Side) => string} wins Such as "Black wins" or "You win".
 */
export function result(game, outcome, wins = (side) => `${sideName(game, side)} wins`) {
  const { winner, lead, ending } = outcome;
  if (!winner) return "The game is drawn.";
  const isCounted = lead !== null && game !== "tictactoe";
  const how = ENDINGS[ending]?.[1] ?? (isCounted && `by ${counted(lead, unit(game))}`);
  return how ? `${wins(winner)} ${how}.` : `${wins(winner)}.`;
}

/**
 * As B+4 or W+R.
 * @param {string} game
 * @param {RecordedResult | null | undefined} outcome
 */
export function shortResult(game, outcome) {
  if (!outcome) return "";
  const { winner, lead, ending } = outcome;
  if (!winner) return "Draw";
  const how = ENDINGS[ending]?.[0] ?? (game === "tictactoe" ? null : lead);
  return `${sideName(game, winner)[0]}${how === null ? " wins" : `+${how}`}`;
}

/**
 * The result on the board of a game that is over.
 * @param {string} game
 * @param {Snapshot} position
 * @param {(side: Side) => string} [wins]
 */
export function count(game, { margin, cells, open = [], added = [] }, wins) {
  const empties = game === "othello" && margin ? cells.filter(({ owner }) => !owner).length : 0;
  const squares = empties === 1 ? "empty square goes" : `${empties} empty squares go`;
  const outcome = result(game, byMargin(margin ?? 0), wins);
  return [
    outcome,
    empties > 0 && `The ${squares} to the winner.`,
    open.length > 0 && `The game is unfinished: it is open at ${somePoints(game, open)}.`,
    added.length > 0 && `The count adds stones at ${somePoints(game, added)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const MOST_POINTS = 6;

/** @type {(game: string, points: string[]) => string} */
function somePoints(game, points) {
  const named = points.slice(0, MOST_POINTS).map((point) => moveName(game, point));
  const more = points.length - named.length;
  return named.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/**
 * Whose turn it is, or how the game ended: on record, and on the board if that differs.
 * @param {NamedGame} record
 * @param {Snapshot} position
 */
export function situation({ game: { name, moves }, details }, position) {
  const { margin, mover, must_pass } = position;
  const recorded = details?.result && result(name, details.result);
  if (margin !== null) {
    const onBoard = count(name, position);
    const agrees = !recorded || onBoard.startsWith(recorded);
    return agrees ? onBoard : `On record: ${recorded} On the board: ${onBoard}`;
  }
  if (recorded) return `On record: ${recorded}`;
  if (must_pass) return `${sideName(name, mover)} has no legal move and must pass.`;
  const passed = moves.at(-1) === "pass" ? `${sideName(name, other(mover))} passed. ` : "";
  return `${passed}${sideName(name, mover)} to move.`;
}

/**
 * What a move lost. Only what is proved is said outright.
 * @param {string} game
 * @param {Judgement} judgement
 */
export function verdict(game, { move, best, loss, exact, turns, win_rate }) {
  if (game === "othello" && move === "pass") return "The pass is forced.";
  const chance = win_rate === undefined ? "" : ` (wins ${percent(win_rate, 0)})`;
  const played = moveName(game, move) + chance;
  const is = exact ? "is" : "looks";
  if (move === best) return `${played} ${is} best.`;
  if (loss < 0.05 && !turns) return `${played} ${is} as good as ${moveName(game, best)}.`;
  const lost = `${exact ? "" : "about "}${counted(loss, unit(game))}`;
  return `${played} loses ${lost}${turns ? ", and turns the result" : ""}; ${moveName(game, best)} ${is} best.`;
}

/** @type {(name: string) => string[]} A specification's kind and options, or a name's words. */
export const nameParts = (name) => name.split(/(?<=[\s,:/])/);

/**
 * Names for a list. A long one keeps its start, and what tells it from others that start the same.
 * @param {string[]} names
 * @returns {Map<string, string>}
 */
export function shortNames(names) {
  const SHORT = 20;
  /** @param {string} name */
  const shorten = (name) => {
    const [start = "", ...rest] = nameParts(name);
    const kin = names.filter((other) => other !== name && other.startsWith(start)).map(nameParts);
    const isOwn = (/** @type {string} */ part) => kin.some((other) => !other.includes(part));
    const kept = rest.map((part, at) => (isOwn(part) || (!kin.length && at === 0) ? part : "…"));
    return name.length <= SHORT ? name : start + kept.join("").replace(/,?…+/g, "…");
  };
  const short = names.map(shorten);
  const areApart = new Set(short).size === names.length;
  return new Map(names.map((name, at) => [name, (areApart && short[at]) || name]));
}
