// The view in which a person plays against a built-in player.

/** @import { GameText, NamedGame, RecordedResult, Side, Snapshot } from "#types" */
/** @import { PlayedGame } from "./played-game.js" */
import * as api from "./api.js";
import { button, byId, set, toggle } from "./dom.js";
import { Job, pause } from "./job.js";
import { onKeys } from "./keys.js";
import { Desk } from "./library.js";
import { MoveList } from "./move-list.js";
import { offerRestore } from "./notice.js";
import { PlaySettings } from "./play-settings.js";
import {
  hasMoved,
  isBlank,
  newPlayedGame,
  opponentName,
  recordOf,
  settingsOf,
  UNFINISHED,
} from "./played-game.js";
import { lesson, marked, practise, task } from "./practice.js";
import { Stage } from "./stage.js";
import { Step } from "./tree.js";
import { byMargin, count, moveName, other, verdict } from "./words.js";

/** Time to see one move before the next is made. */
const PACE_MS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 550;
const HINT_SECONDS = 0.7;

export class PlayView {
  #view = byId("view-play");
  #desk = new Desk("game");
  #stage = new Stage(byId("play-stage"), (move) => this.#choose(move));
  #moves = new MoveList(byId("play-moves"));
  #job = new Job(this.#stage.complain);
  /** Until a position to practise is found, the game that is there goes on. */
  #preparing = new Job((message) => byId("play-problem").replaceChildren(message));
  #settings = new PlaySettings(
    (name) => this.#switchTo(this.#recall(name)),
    () => (isBlank(this.#played) ? this.#newGame() : set(byId("play-next"), { hidden: false })),
  );
  #undoButton = button("play-undo", () => this.#undo());
  #hintButton = button("play-hint", () => this.#hint());
  #passButton = button("play-pass", () => this.#play(api.PASS));
  #resignButton = button("play-resign", () => this.#change({ conceded: true }));
  #acceptButton = button("play-accept", () => this.#change({ accepted: true }));
  #resumeButton = button("play-resume", () => this.#undo());
  #ownership = toggle("play-ownership", () => this.#goOn());
  #played = this.#recall(this.#desk.game);
  /** @type {Snapshot | undefined} The position, while it is the person's turn. */
  #awaited;
  /** @type {"playing" | "counting"} */
  #phase = "playing";
  /** @type {(() => void)[]} Moves that were taken back can be restored until the game goes on. */
  #offers = [];

  /** @param {(record: NamedGame) => void} analyse */
  constructor(analyse) {
    button("play-new", async () => (await this.#settings.isSound()) && this.#newGame());
    button("play-analyse", () => analyse(recordOf(this.#played)));
    onKeys(this.#view, {
      u: () => this.#undoButton.click(),
      h: () => this.#hintButton.click(),
      p: () => this.#passButton.click(),
      o: () => this.#ownership.element.click(),
    });
  }

  get itemId() {
    return this.#desk.id;
  }

  enter() {
    if (this.#desk.isStale) this.catchUp();
    else this.#goOn();
  }

  leave() {
    this.#job.stop();
    this.#preparing.stop();
  }

  /** Takes up what the library has now. */
  catchUp() {
    if (this.#desk.isStale) this.#switchTo(this.#recall(this.#played.game.name));
  }

  /**
   * @param {string} name
   * @param {string} id
   */
  reopen(name, id) {
    this.#switchTo(this.#recall(name, id));
    location.hash = "play";
  }

  /** @type {(name: string, id: string) => void} */
  takeBack(name, id) {
    if (isBlank(this.#played)) this.#switchTo(this.#recall(name, id));
  }

  /** @type {(game: GameText, you: Side) => void} */
  playFrom(game, you) {
    this.#settings.show(game.name);
    this.#begin({
      ...newPlayedGame(game, you, this.#settings.next.player),
      given: game.moves.length,
    });
    location.hash = "play";
  }

  /** @type {(name: string, id?: string) => PlayedGame} */
  #recall(name, id) {
    this.#settings.show(name);
    const { game, you, player } = this.#settings.next;
    return this.#desk.open(name, id) ?? newPlayedGame(game, you, player);
  }

  #newGame() {
    const next = this.#settings.next;
    if (next.start === "usual") return this.#begin(newPlayedGame(next.game, next.you, next.player));
    byId("play-problem").textContent = "";
    this.#preparing.start(async (signal) => this.#begin(await practise(next, signal)));
  }

  /** @param {PlayedGame} played */
  #begin(played) {
    this.#desk.begin(played.game.name);
    this.#switchTo(played);
  }

  /** @param {PlayedGame} played */
  #switchTo(played) {
    this.#played = played;
    this.#preparing.stop();
    this.#withdrawOffers();
    this.#stage.expect();
    this.#moves.clear();
    byId("play-next").hidden = true;
    this.#goOn();
  }

  /** @param {Partial<PlayedGame>} changes */
  #change(changes) {
    this.#withdrawOffers();
    this.#save(changes);
    this.#goOn();
  }

  /** @param {Partial<PlayedGame>} changes */
  #save(changes = {}) {
    this.#played = { ...this.#played, ...changes };
    if (this.#desk.isSaved || !isBlank(this.#played)) this.#desk.save(this.#played);
  }

  /** @param {string} move The cell that was chosen: a move, or a group during the count. */
  #choose(move) {
    if (this.#phase !== "counting") return this.#play(move);
    const { game, dead } = this.#played;
    this.#job.start(async (signal) => {
      this.#change({ dead: (await api.position(game, signal, { dead, toggle: move })).dead });
    });
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#awaited) return;
    const game = after(this.#played.game, move);
    if (this.#awaited.legal.includes(move)) this.#change({ game });
    // Only the server can say why not.
    else this.#job.start((signal) => api.position(game, signal));
  }

  #goOn() {
    this.#await(undefined);
    set(this.#view, { "data-game": this.#played.game.name });
    byId("play-facts").textContent = settingsOf(this.#played);
    this.#save();
    if (!this.#view.hidden) this.#job.start((signal) => this.#playOn(signal));
  }

  /**
   * Makes every move that the person has no say in, until it is their turn or the game is over.
   * @param {AbortSignal} signal
   */
  async #playOn(signal) {
    const { you, given, exercise } = this.#played;
    const opponent = opponentName(this.#played);
    // The caption gathers what has happened since the person last moved.
    let remark = "";
    let passes = "";
    let reply = "";
    for (let isFirst = true; ; isFirst = false) {
      const { game, dead } = this.#played;
      const ownership = game.name === "go" && this.#ownership.isOn();
      const position = await api.position(game, signal, { dead, ownership });
      const isYours = position.mover === you;
      this.#show(position);
      if (exercise && game.moves.length === given) remark = task(exercise);
      else if (exercise && isFirst && !isYours) remark = await this.#mark(position, signal);
      if (this.#announceEnd(position)) return;
      if (position.must_pass) {
        passes = `${isYours ? "You" : opponent} had no legal move and passed. `;
        reply = "";
        this.#stage.say(`${remark}${passes}`);
        this.#save({ game: after(game, api.PASS) });
      } else if (isYours) {
        this.#await(position);
        this.#stage.show(recordOf(this.#played), position, { playable: true });
        return this.#stage.say(`${remark}${passes}${reply}Your move.`);
      } else {
        this.#stage.say(`${remark}${passes}${opponent} is thinking…`);
        reply = await this.#reply(passes ? 2 * PACE_MS : PACE_MS, signal);
      }
    }
  }

  /** @type {(position: Snapshot, signal: AbortSignal) => Promise<string>} Judges the last move. */
  async #mark(position, signal) {
    const marks = await marked(this.#played, signal);
    const last = marks.at(-1);
    this.#save({ marks });
    this.#show(position);
    return last ? `${verdict(this.#played.game.name, last)} ` : "";
  }

  /**
   * Has the opponent move or resign, and gives the words for its move.
   * @param {number} leastMilliseconds
   * @param {AbortSignal} signal
   */
  async #reply(leastMilliseconds, signal) {
    const { game, player, seed } = this.#played;
    const thought = api.move(game, { player, seed: seed + game.moves.length }, signal);
    const [{ move }] = await Promise.all([thought, pause(leastMilliseconds, signal)]);
    signal.throwIfAborted();
    this.#save(move === null ? { resigned: true } : { game: after(game, move) });
    const deed = move === api.PASS ? "passed" : `played ${moveName(game.name, move ?? "")}`;
    return `${opponentName(this.#played)} ${deed}. `;
  }

  /**
   * Says how the game has ended and puts that on record, if it has.
   * @param {Snapshot} position
   */
  #announceEnd(position) {
    const { game, you, resigned, conceded } = this.#played;
    const opponent = opponentName(this.#played);
    /** @type {(text: string, result: RecordedResult) => void} */
    const conclude = (text, result) => {
      this.#save({ result });
      this.#stage.say(text, "result");
    };
    const ending = /** @type {const} */ ({ lead: null, ending: "resignation" });
    if (resigned) {
      conclude(`${opponent} resigns. You win.`, { winner: you, ...ending });
    } else if (conceded) {
      conclude(`You resign. ${opponent} wins.`, { winner: other(you), ...ending });
    } else if (position.margin !== null) {
      const wins = (/** @type {Side} */ side) => (side === you ? "You win" : `${opponent} wins`);
      const outcome = count(game.name, position, wins) + lesson(this.#played, position.margin);
      conclude(outcome, byMargin(position.margin));
      if (this.#isCounting(position))
        this.#stage.say(`${outcome} Click a group if it is wrongly marked, or accept.`);
    }
    return resigned || conceded || position.margin !== null;
  }

  /** @param {Snapshot} position */
  #isCounting({ dead }) {
    return dead !== undefined && !this.#played.accepted && !this.#played.conceded;
  }

  /** Goes back to the last position in which the person had a choice. */
  #undo() {
    const before = this.#played;
    const hasEnded = before.result && this.#phase !== "counting";
    this.#await(undefined);
    this.#job.start(async (signal) => {
      const { undo_to = 0 } = await api.position(before.game, signal, { undo: before.you });
      const kept = Math.max(undo_to, before.given ?? 0);
      const moves = before.game.moves.slice(0, before.conceded ? undefined : kept);
      const marks = before.marks?.filter(({ number }) => number <= moves.length);
      const earlier = { ...before, ...UNFINISHED, marks, game: { ...before.game, moves } };
      // A game that has ended stays in the library as it did.
      if (hasEnded) return this.#begin(earlier);
      this.#save(earlier);
      this.#goOn();
      const restore = () => {
        this.#save({ ...UNFINISHED, ...before });
        this.#goOn();
      };
      this.#offers.push(offerRestore("Took your move back.", restore));
    });
  }

  #withdrawOffers() {
    for (const withdraw of this.#offers.splice(0)) withdraw();
  }

  #hint() {
    const [position, record] = [this.#awaited, recordOf(this.#played)];
    if (!position) return;
    this.#stage.say("Looking for a good move…");
    this.#job.start(async (signal) => {
      let best = api.PASS;
      for await (const { candidates } of api.analysis(record.game, signal, HINT_SECONDS)) {
        best = candidates[0]?.move ?? best;
      }
      this.#stage.show(record, position, { playable: true, suggested: best });
      this.#stage.say(`Try ${best === api.PASS ? "passing" : moveName(record.game.name, best)}.`);
    });
  }

  /** @param {Snapshot | undefined} position */
  #await(position) {
    this.#awaited = position;
    set(this.#hintButton, { "aria-disabled": !position });
    set(this.#passButton, { "aria-disabled": !position?.legal.includes(api.PASS) });
  }

  /** @param {Snapshot} position */
  #show(position) {
    const { game, marks, resigned, conceded } = this.#played;
    const isCounting = this.#isCounting(position);
    this.#phase = isCounting ? "counting" : "playing";
    const isOver = resigned || conceded || (position.margin !== null && !isCounting);
    this.#stage.show(recordOf(this.#played), position, { changeable: isCounting });
    for (const shown of [this.#acceptButton, this.#resumeButton]) shown.hidden = !isCounting;
    for (const shown of [this.#undoButton, this.#hintButton, this.#passButton]) {
      shown.hidden = isCounting;
    }
    set(this.#resignButton, { "aria-disabled": isOver });
    set(this.#undoButton, { "aria-disabled": !conceded && !hasMoved(this.#played) });
    const last = new Step().after(game.moves);
    for (const step of last.path()) step.judgement = marks?.find((it) => it.number === step.number);
    this.#moves.show(game, last, position.mover);
  }
}

/** @type {(game: GameText, move: string) => GameText} */
const after = (game, move) => ({ ...game, moves: [...game.moves, move] });
