// A game of a person against a built-in player. It keeps its own players, rules and result.

/** @import { GameText, Judgement, NamedGame, RecordedResult, Side } from "#types" */
import { boardName, INFO, ruleNames } from "./info.js";
import { other, sideName } from "./words.js";

/**
 * @typedef {object} PlayedGame
 * @property {GameText} game
 * @property {Side} you
 * @property {string} player
 * @property {number} seed
 * @property {string} [date]
 * @property {number} [given] How many of the moves were there before the person sat down.
 * @property {{ score: number, source: string }} [exercise] An endgame's best margin, and whose it was.
 * @property {Judgement[]} [marks] Of the person's moves in that.
 * @property {boolean} [resigned] Whether the opponent has given up.
 * @property {boolean} [conceded] Whether the person has.
 * @property {string[]} [dead] The dead stones, once the person has changed the judge's.
 * @property {boolean} [accepted] Whether the person has agreed to the count.
 * @property {RecordedResult} [result]
 */

/** The opponent in an exercise. */
export const PERFECT = "engine:exact=60";

/** All that the end of a game leaves in it. */
export const UNFINISHED = {
  resigned: undefined,
  conceded: undefined,
  dead: undefined,
  accepted: undefined,
  result: undefined,
};

export const freshSeed = () => Math.floor(Math.random() * 2 ** 32);

/** @type {(game: GameText, you: Side, player: string) => PlayedGame} */
export const newPlayedGame = (game, you, player) => ({
  game,
  you,
  player,
  seed: freshSeed(),
  // Sweden writes dates as SGF does.
  date: new Date().toLocaleDateString("sv"),
  given: game.moves.length > 0 || game.start ? game.moves.length : undefined,
});

/** @type {(played: PlayedGame) => boolean} Whether the person has made a move that can be taken back. */
export const hasMoved = ({ game, you, given }) =>
  game.moves.length > (given ?? Number(you === "white"));

/** @type {(played: PlayedGame) => boolean} Whether there is nothing in it to keep. */
export const isBlank = (played) =>
  !hasMoved(played) && played.given === undefined && !played.conceded;

/** @param {PlayedGame} played */
export function opponentName({ game, player }) {
  const level = INFO.levels[game.name]?.find((it) => it.player === player);
  return level?.name ?? (player === PERFECT ? "Perfect" : player);
}

/** @type {(played: PlayedGame) => NamedGame} */
export function recordOf(played) {
  const { game, you, date = "", result = null } = played;
  const names = { black: "You", white: "You", [other(you)]: opponentName(played) };
  return { game, ...names, details: { event: "", date, result } };
}

/** @type {(played: PlayedGame) => string} What it was begun with. */
export function settingsOf(played) {
  const { game, you, exercise } = played;
  const seats = `you are ${sideName(game.name, you)} against ${opponentName(played)}`;
  return [boardName(game), ...(exercise ? ["practice"] : []), ...ruleNames(game), seats].join(
    " · ",
  );
}
