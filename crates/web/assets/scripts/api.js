// The server's routes.

/** @import { Analysis, Choice, Explored, Exported, GameText, Games, Imported, Info } from "#types" */
/** @import { Judgement, NamedGame, Opened, Overview, Practice, Refusal, Snapshot } from "#types" */

/** @typedef {AbortSignal} Signal */

export const PASS = "pass";

/** The event that a request's signal gets when the server accepts it. */
export const ANSWERED = "answered";

/** @type {(move: string) => boolean} Whether this is no move, but a position that is set up. */
export const isSetUp = (move) => move.startsWith("=");

/** A request that was refused, or that got no answer and so has no code. */
export class RequestError extends Error {
  /** @param {Partial<Refusal>} refusal */
  constructor({ code, error = "ply-web does not answer: is it still running?" } = {}) {
    super(error);
    this.code = code;
    /** Whether the same request may well succeed later. */
    this.mayPass = code === undefined || code === "busy";
  }
}

/** @type {(error: unknown, code: Refusal["code"]) => boolean} */
export const isRefusal = (error, code) => error instanceof RequestError && error.code === code;

/** @type {(error: unknown) => null} Catches the failure of a request for what may not be there. */
export function nullIfNotFound(error) {
  if (isRefusal(error, "not_found")) return null;
  throw error;
}

/** @type {(signal: Signal) => Promise<Info>} */
export const info = (signal) => ask("info", { signal });

/**
 * What more to show of a position, and how one of Go is to be judged.
 * @typedef {object} View
 * @property {string[]} [dead] The dead stones, in place of the judge's.
 * @property {string} [toggle] A stone whose group is the opposite of what it was taken for.
 * @property {boolean} [ownership]
 * @property {string} [undo] The side whose last move might be taken back.
 */

/** @type {(game: GameText, signal: Signal, view?: View) => Promise<Snapshot>} */
export const position = (game, signal, view) => ask("position", post({ game, ...view }, signal));

/** @typedef {{ player: string, seed?: number, seconds?: number }} Mover */

/** @type {(game: GameText, mover: Mover, signal: Signal) => Promise<Choice>} */
export const move = (game, mover, signal) => ask("move", post({ game, ...mover }, signal));

/** @type {(game: GameText, signal: Signal, seconds?: number) => AsyncGenerator<Analysis>} */
export const analysis = (game, signal, seconds) =>
  follow("analysis", post({ game, seconds }, signal));

/** @typedef {{ depth: number } | { playouts: number }} Effort */

/** @type {(game: GameText, effort: Effort, skip: number, signal: Signal) => AsyncGenerator<Judgement>} */
export const review = (game, effort, skip, signal) =>
  follow("review", post({ game, ...effort, skip }, signal));

/** @type {(files: File[], signal: Signal) => Promise<Imported>} */
export const read = async (files, signal) => ask("import/files", await form(files, signal));

/** @type {(files: File[], signal: Signal) => Promise<Opened>} */
export const archive = async (files, signal) => ask("archive", await form(files, signal));

/** @typedef {{ archive?: string, player?: string, years?: string, count?: number }} Scope */

/** @type {(game: GameText, scope: Scope, signal: Signal) => Promise<Explored>} */
export const explore = (game, scope, signal) => ask("explore", post({ game, ...scope }, signal));

/** @type {(question: object, signal: Signal) => Promise<Practice>} */
export const practice = (question, signal) => ask("practice", post(question, signal));

/** @type {(record: NamedGame, format: string, signal: Signal) => Promise<Exported>} */
export const write = (record, format, signal) => ask("export", post({ ...record, format }, signal));

/** @type {(signal: Signal) => Promise<Overview>} */
export const match = (signal) => ask("match", { signal });

/** @type {(query: Record<string, string>, signal: Signal) => Promise<Games>} */
export const games = (query, signal) =>
  ask(`match/games?${new URLSearchParams(query)}`, { signal });

/** @type {(question: object, signal: Signal) => RequestInit} */
const post = (question, signal) => ({ method: "POST", body: JSON.stringify(question), signal });

/**
 * The files are read first, since one that cannot be would look like a server that does not answer.
 * @type {(files: File[], signal: Signal) => Promise<RequestInit>}
 */
async function form(files, signal) {
  const body = new FormData();
  for (const file of files) {
    const unreadable = new RequestError({
      code: "bad_request",
      error: `${file.name} cannot be read`,
    });
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(unreadable));
    body.append("file", file);
  }
  return { method: "POST", body, signal };
}

function unanswered() {
  return Promise.reject(new RequestError());
}

/**
 * @param {string} route
 * @param {RequestInit} request
 */
async function send(route, request) {
  const response = await fetch(`/api/v1/${route}`, request).catch(unanswered);
  if (!response.ok) throw new RequestError(await response.json().catch(unanswered));
  request.signal?.dispatchEvent(new Event(ANSWERED));
  return response;
}

/**
 * @param {string} route
 * @param {RequestInit} request
 */
async function ask(route, request = {}) {
  const answer = await (await send(route, request)).json().catch(unanswered);
  request.signal?.throwIfAborted();
  return answer;
}

/**
 * Each line of an answer, as it comes.
 * @param {string} route
 * @param {RequestInit} request
 */
async function* follow(route, request) {
  const { body } = await send(route, request);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  const next = () => reader?.read().catch(unanswered);
  for (let chunk = await next(); chunk?.value; chunk = await next()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const finding of lines.map((line) => JSON.parse(line))) {
      request.signal?.throwIfAborted();
      if (finding.error) throw new RequestError(finding);
      yield finding;
    }
  }
  request.signal?.throwIfAborted();
}
