// The server's answers, generated from its types by `UPDATE_TYPES=1 cargo test -p plywood-web`.

export type Analysis = { candidates: Array<ValuedMove>, };

/**
 * A square, a point or a coin.
 */
export type Cell = {
/**
 * The move that plays here, whether or not it is legal.
 */
move: string | null,
/**
 * Whose piece is on it.
 */
owner: Side | null,
/**
 * What is written on it.
 */
label?: string,
/**
 * Whose territory or winning line it is part of, in a finished game.
 */
scores_for?: Side, };

/**
 * The first player's Elo after some of its games.
 */
export type Checkpoint = { games: number, elo: number, elo_error: number, };

export type Choice = {
/**
 * None if the player resigns.
 */
move: string | null, };

export type Code = "bad_request" | "foreign" | "not_found" | "wrong_method" | "too_large" | "illegal_move" | "busy" | "out_of_time" | "failed";

/**
 * How a form offers one of the rules.
 */
export type Control = { "kind": "board",
/**
 * The rule's name.
 */
rule: string,
/**
 * What the field is called.
 */
label: string,
/**
 * The values on the menu.
 */
sizes: Array<string>, } | { "kind": "number",
/**
 * The rule's name.
 */
rule: string,
/**
 * What the field is called.
 */
label: string,
/**
 * The least value.
 */
min: number,
/**
 * The greatest value.
 */
max: number,
/**
 * How far apart the values are.
 */
step: number, } | { "kind": "presets",
/**
 * The name of the rule that tells the choices apart.
 */
rule: string,
/**
 * What the field is called.
 */
label: string,
/**
 * Gives the choices.
 */
presets: Array<Preset>, };

/**
 * Where and when a game was played, and how it came out. Text that is not known is empty.
 */
export type Details = {
/**
 * The tournament or the server.
 */
event: string,
/**
 * When it was played, in the file's own spelling.
 */
date: string,
/**
 * The result on record. If there is none, a finished game is written with its count.
 */
result: RecordedResult | null, };

/**
 * How a game came to its end.
 */
export type EndedBy = "normal" | "resignation" | "timeout" | "forfeit" | "agreement" | "adjudication";

/**
 * What ended a game before its rules did.
 */
export type Ending = { "kind": "resignation",
/**
 * Who did.
 */
side: Side, } | { "kind": "forfeit",
/**
 * Who did.
 */
side: Side,
/**
 * What it did.
 */
reason: string,
/**
 * The last of what it wrote to standard error.
 */
stderr: string, } | { "kind": "move_limit" } | { "kind": "solved" } | { "kind": "adjudication",
/**
 * Who would lose.
 */
side: Side, };

/**
 * One finished game: a line of a match's log.
 */
export type Entry = {
/**
 * Its place in the schedule, from 0. Games 0 and 1 are a pair, and so on.
 */
game: number,
/**
 * Black's name.
 */
black: string,
/**
 * White's name.
 */
white: string,
/**
 * The [`Opening::start`](crate::Opening::start) of its opening.
 */
start?: string | null,
/**
 * How many of the moves the opening made.
 */
opening: number,
/**
 * Every move in the game's notation, passes included.
 */
moves: Array<string>,
/**
 * Black's margin in points. A game that is given up is lost by the whole board.
 */
margin: number,
/**
 * The CPU time of Black and of White.
 */
cpu_seconds: [number, number],
/**
 * What ended the game, unless it was played out.
 */
ending?: Ending | null,
/**
 * What became of the dead stones, in a game of Go where they mattered.
 */
scoring?: Scoring | null,
/**
 * The time of each move, which is 0 for one that no player chose. Older logs lack it.
 */
seconds?: Array<number>,
/**
 * For each move, the margin that its player expected for itself. Empty if none was given.
 */
scores?: Array<number | null>,
/**
 * The same for players who give a share of wins.
 */
win_rates?: Array<number | null>,
/**
 * For each move, the depth of its search. Empty if none was given.
 */
depths?: Array<number | null>, };

export type Explored = { opening: string | null, book: number | null, moves: Array<ExploredMove>,
/**
 * The latest games, turned to pass through the position.
 */
listed: Array<Listed>,
/**
 * How many there are.
 */
games: number,
/**
 * How many it won.
 */
wins: number,
/**
 * How many it drew.
 */
draws: number,
/**
 * How many it lost.
 */
losses: number,
/**
 * Its share of the points, from 0 to 1.
 */
score: number | null, };

/**
 * One move. Where the board is symmetrical, moves that are images of each other share their games.
 */
export type ExploredMove = {
/**
 * The move.
 */
move: string,
/**
 * Its value in the book, in discs for the side that plays it.
 */
book: number | null,
/**
 * The name of the opening that it makes.
 */
name: string | null,
/**
 * How many there are.
 */
games: number,
/**
 * How many it won.
 */
wins: number,
/**
 * How many it drew.
 */
draws: number,
/**
 * How many it lost.
 */
losses: number,
/**
 * Its share of the points, from 0 to 1.
 */
score: number | null, };

export type Exported = { text: string, };

export type GameInfo = { name: string, title: string,
/**
 * The default of each rule.
 */
rules: { [key in string]: string }, controls: Array<Control>, };

/**
 * Any game as text, in the words of a match's folder.
 */
export type GameText = {
/**
 * Which game it is, such as `go`.
 */
name: string,
/**
 * A rule that is left out has its default.
 */
rules: { [key in string]: string },
/**
 * The position before the first move, if it is not the usual one.
 */
start?: string | null,
/**
 * Every move, passes included. In Go, `=` and a position stands where stones are set up, or
 * where a side moves twice.
 */
moves: Array<string>, };

export type Games = { games: Array<Entry>,
/**
 * How many of the games that the filter admits come before these, and how many there are.
 */
skip: number, total: number, };

/**
 * One of the two hypotheses, of which a test accepts one.
 */
export type Hypothesis = "H0" | "H1";

/**
 * What could be read of a file.
 */
export type Imported = {
/**
 * The games, in order. A position is a game with no moves.
 */
records: Array<NamedGame>,
/**
 * What was left out, and why.
 */
problems: Array<string>, };

export type Info = { version: string, has_match: boolean,
/**
 * The usual port, if the server had to take another.
 */
busy_port: number | null,
/**
 * How many games the archive has that the server was started with.
 */
archive_games: number, running_searches: number, games: Array<GameInfo>,
/**
 * The opponents in each game that a person can play.
 */
levels: { [key in string]: Array<Level> }, limits: Limits, };

/**
 * One move beside the best. Values are in discs or points, for the side that moved.
 */
export type Judgement = {
/**
 * From 1, passes included.
 */
number: number, side: Side, move: string, value: number, best: string, loss: number, exact: boolean,
/**
 * Whether it gave away a win or a draw: by proof in Othello, and in Go by half of the win rate.
 */
turns: boolean,
/**
 * After the move, in Go.
 */
win_rate?: number, };

/**
 * An opponent of some strength, for a person to choose.
 */
export type Level = {
/**
 * A word that ranks it, such as "Casual".
 */
name: string,
/**
 * Its specification.
 */
player: string, };

export type Limits = { body_bytes: number, moves: number, searches: number, seconds: number, };

export type Listed = { record: NamedGame,
/**
 * How many of its moves lead to the position.
 */
ply: number, };

/**
 * A game and its players, whose names are empty if they are not known.
 */
export type NamedGame = {
/**
 * The rules, the start and the moves.
 */
game: GameText,
/**
 * Who played Black.
 */
black: string,
/**
 * Who played White.
 */
white: string,
/**
 * The rest of what its file says.
 */
details?: Details, };

export type Opened = {
/**
 * What a question gives as its `archive`.
 */
id: string, games: number, problems: Array<string>, };

export type Overview = { game: string, rules: { [key in string]: string }, games: number,
/**
 * None if only a test ends the match.
 */
scheduled_games: number | null, finished: boolean,
/**
 * Whether a runner is playing it now, if that can be told.
 */
running: boolean | null, players: Array<Standing>,
/**
 * The likelihood that the first player is the stronger.
 */
los: number | null, test: Test | null, history: Array<Checkpoint>, warning: string | null, };

export type Practice = {
/**
 * The game up to the position.
 */
record: NamedGame,
/**
 * The final margin that the side to move can reach, in an endgame.
 */
score: number | null, };

/**
 * Values that several rules have together.
 */
export type Preset = {
/**
 * What people call it.
 */
title: string,
/**
 * The rules that it sets.
 */
rules: { [key in string]: string }, };

/**
 * A result on record, which need not be that on the board.
 */
export type RecordedResult = {
/**
 * Who won, unless it was a draw.
 */
winner: Side | null,
/**
 * By how much, if that is on record.
 */
lead: number | null,
/**
 * How the game came to its end.
 */
ending: EndedBy, };

/**
 * Why a request was not carried out, as the client is told.
 */
export type Refusal = { code: Code, error: string,
/**
 * The rule that forbids a move, in a game that has several.
 */
rule?: string, };

/**
 * How the dead stones of a game were dealt with.
 */
export type Scoring = {
/**
 * The stones that were taken off.
 */
dead: Array<string>,
/**
 * If the players differed, after how many moves play went on. Their two passes are left out.
 */
resumed_after: number | null,
/**
 * The moves from there, if they only served to show which stones were dead.
 */
confirmation: Array<string>,
/**
 * If dead stones that counted as alive changed the winner, Black's margin without them.
 */
margin_without_dead: number | null, };

/**
 * One of the two players. Black moves first from the usual start; in Tic-Tac-Toe it is X.
 */
export type Side = "black" | "white";

/**
 * Where a game stands after its moves.
 */
export type Snapshot = {
/**
 * How many cells make a row.
 */
columns: number,
/**
 * The board, by rows from the top left.
 */
cells: Array<Cell>,
/**
 * Whose turn it is.
 */
mover: Side,
/**
 * The legal moves, of which a finished game has none.
 */
legal: Array<string>,
/**
 * Whether a pass is the only legal move.
 */
must_pass: boolean,
/**
 * What each side has so far, in a game that counts something.
 */
totals: Totals | null,
/**
 * Black's margin in points, once the game is over.
 */
margin: number | null,
/**
 * On request, how many moves stay if one side's last free move is taken back.
 */
undo_to?: number,
/**
 * The stones that each side has captured, in Go.
 */
prisoners?: Totals,
/**
 * The stones that the margin leaves out, once a game is over whose rules take dead ones off.
 */
dead?: Array<string>,
/**
 * In a game of Go that is over, the points at which a border is still open.
 */
open?: Array<string>,
/**
 * And the points on which stones were added for the count.
 */
added?: Array<string>,
/**
 * On request, for each cell, from 1 if Black is sure to get it to -1 if White is.
 */
ownership?: Array<number>, };

/**
 * One player's games against all the others.
 */
export type Standing = { name: string, wins: number, draws: number, losses: number, score: number | null, mean_margin: number | null,
/**
 * Over its opponent if it has only one, and else over the mean of all the players.
 */
elo: number | null, elo_error: number | null, cpu_seconds: number, forfeits: number, against: Array<[number, number, number] | null>, };

export type Test = {
/**
 * The Elo of H0 and of H1, and its kind.
 */
hypotheses: string, llr: number | null, bounds: [number, number], verdict: Hypothesis | null, };

/**
 * Each side's discs, points or coins.
 */
export type Totals = {
/**
 * Black's.
 */
black: number,
/**
 * White's, with any komi.
 */
white: number, };

/**
 * What the value of a move measures.
 */
export type ValueKind = "exact" | "estimate" | "win_rate";

/**
 * A move and what a search makes of it.
 */
export type ValuedMove = {
/**
 * The move.
 */
move: string,
/**
 * What the value measures.
 */
kind: ValueKind,
/**
 * For the side that makes the move.
 */
value: number,
/**
 * The moves that are expected to follow.
 */
continuation: Array<string>,
/**
 * How many plies the search looked ahead.
 */
depth: number,
/**
 * The nodes or playouts that were spent on it.
 */
nodes: number, };
