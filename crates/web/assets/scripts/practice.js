// Games of Othello that begin with a balanced opening, or with an endgame to find the best moves of.

/** @import { Judgement } from "#types" */
/** @import { Choices } from "./play-settings.js" */
/** @import { PlayedGame } from "./played-game.js" */
import * as api from "./api.js";
import { withArchive } from "./archive.js";
import { items } from "./library.js";
import { freshSeed, newPlayedGame, PERFECT } from "./played-game.js";
import { counted, players } from "./words.js";

/** How many of the person's latest games are searched for a mistake. */
const OWN_GAMES = 200;
/** From this depth up, a review solves every exercise. */
const SOLVING_DEPTH = 14;

/** @type {(choices: Choices, signal: AbortSignal) => Promise<PlayedGame>} */
export async function practise({ start: kind, empties, you, player }, signal) {
  const seed = freshSeed();
  if (kind === "opening") {
    const { record } = await api.practice({ kind, seed }, signal);
    return newPlayedGame(record.game, you, player);
  }
  const { record, score } = await (kind === "mistake"
    ? api.practice({ kind, seed, empties, games: ownGames() }, signal)
    : withArchive((archive) => api.practice({ kind, seed, empties, archive }, signal), signal));
  const { mover } = await api.position(record.game, signal);
  const occasion = record.black ? [players(record), record.details?.date].filter(Boolean) : [];
  const exercise = { score: score ?? 0, source: occasion.join(", ") };
  return { ...newPlayedGame(record.game, mover, PERFECT), exercise };
}

function ownGames() {
  const playeds = items("game").map(({ content }) => content);
  const played = playeds.filter(({ game, exercise }) => game.name === "othello" && !exercise);
  return played.slice(0, OWN_GAMES).map(({ game, you }) => ({ game, side: you }));
}

/**
 * What an exercise asks for.
 * @param {NonNullable<PlayedGame["exercise"]>} exercise
 */
export function task({ score, source }) {
  return `${source && `From ${source}. `}The best moves ${aim(score)}. `;
}

/** @param {number} score */
function aim(score) {
  const discs = counted(Math.abs(score), "disc");
  return score > 0 ? `win by ${discs}` : score < 0 ? `lose by only ${discs}` : "draw";
}

/**
 * The marks of an exercise, with that of its last move at the end.
 * @type {(played: PlayedGame, signal: AbortSignal) => Promise<Judgement[]>}
 */
export async function marked({ game, marks = [] }, signal) {
  const last = game.moves.length - 1;
  const all = marks.filter(({ number }) => number <= last);
  for await (const mark of api.review(game, { depth: SOLVING_DEPTH }, last, signal)) all.push(mark);
  return all;
}

/**
 * How the result of an exercise compares with its target.
 * @param {PlayedGame} played
 * @param {number} margin Black's.
 */
export function lesson({ you, exercise, marks = [] }, margin) {
  if (!exercise) return "";
  const short = exercise.score - (you === "black" ? margin : -margin);
  if (short <= 0) return " That is the best there was.";
  const losses = marks.filter(({ loss }) => loss > 0).map((it) => `${it.move} lost ${it.loss}`);
  const where = losses.length > 0 ? `: ${losses.join(", ")}` : "";
  return ` The best moves ${aim(exercise.score)}, so you are ${short} short${where}.`;
}
