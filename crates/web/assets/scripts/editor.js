// Setting up a position by placing discs or stones.

/** @import { GameText, Side, Snapshot } from "#types" */
/** @import { Stage } from "./stage.js" */
import * as api from "./api.js";
import { button, byId, set } from "./dom.js";
import { Job } from "./job.js";
import { offerRestore } from "./notice.js";
import { recall, remember } from "./storage.js";

/** @typedef {{ game: GameText, position: Snapshot }} Draft */

const SYMBOLS = { black: "X", white: "O" };

/** @type {(name: string) => Side} What a group of radio buttons says. */
const chosen = (name) =>
  document.querySelector(`[name=${name}][value=white]:checked`) ? "white" : "black";

/** @type {(draft: Draft | null) => boolean} It lasts as long as the tab. */
const keep = (draft) => remember("v2.draft", draft, "sessionStorage");

/** @type {() => Draft | null} The set-up that was neither done nor cancelled. */
export const unfinishedDraft = () => recall("v2.draft", null, "sessionStorage");

export class Editor {
  #view = byId("view-analysis");
  /** @type {Draft | undefined} */
  #draft;
  #stage;
  #job;
  #withdrawOffer = () => {};

  /**
   * @param {Stage} stage
   * @param {(game?: GameText) => void} onEnd Gets the new start, unless it was given up.
   */
  constructor(stage, onEnd) {
    this.#stage = stage;
    this.#job = new Job(stage.complain);
    /** @param {GameText} [game] */
    const end = (game) => {
      keep(null);
      this.close();
      onEnd(game);
    };
    button("editor-clear", () => this.#clear());
    button("editor-cancel", () => end());
    button("editor-done", () => {
      const game = this.#start();
      if (game) this.#job.start((signal) => api.position(game, signal).then(() => end(game)));
    });
    byId("editor").addEventListener("change", () => this.#paint((cell) => cell.owner));
  }

  get draft() {
    return this.#draft;
  }

  get isOpen() {
    return this.#draft !== undefined;
  }

  /**
   * @param {GameText} game
   * @param {Snapshot} position
   */
  open({ name, rules }, { columns, cells, mover }) {
    const bare = cells.map(({ move, owner }) => ({ move, owner }));
    const unjudged = { legal: [], must_pass: false, totals: null, margin: null };
    const position = { columns, cells: bare, mover, ...unjudged };
    this.#draft = { game: { name, rules, moves: [] }, position };
    byId(`editor-mover-${mover}`, HTMLInputElement).checked = true;
    set(this.#view, { "data-editing": true });
    this.#paint((cell) => cell.owner);
  }

  close() {
    this.#job.stop();
    this.#withdrawOffer();
    this.#draft = undefined;
    set(this.#view, { "data-editing": false });
  }

  /**
   * Puts a piece on a cell, or takes off the same piece.
   * @param {string} move
   */
  touch(move) {
    const piece = chosen("editor-piece");
    this.#paint((cell) => (cell.move !== move ? cell.owner : cell.owner === piece ? null : piece));
  }

  #clear() {
    const owners = new Map(this.#draft?.position.cells.map(({ move, owner }) => [move, owner]));
    const restore = () => this.#paint(({ move, owner }) => owner ?? owners.get(move) ?? null);
    this.#paint(() => null);
    this.#withdrawOffer();
    this.#withdrawOffer = offerRestore("Cleared the board.", restore);
  }

  /** @param {(cell: Snapshot["cells"][number]) => Side | null} ownerOf */
  #paint(ownerOf) {
    if (!this.#draft) return;
    const { game, position } = this.#draft;
    for (const [index, cell] of position.cells.entries()) {
      position.cells[index] = { ...cell, owner: ownerOf(cell) };
    }
    position.mover = chosen("editor-mover");
    keep(this.#draft);
    this.#stage.show({ game, black: "", white: "" }, position);
    this.#stage.say("Click to place a piece, and again to take it off.");
  }

  #start() {
    if (!this.#draft) return undefined;
    const { game, position } = this.#draft;
    const cells = position.cells.map(({ owner }) => (owner ? SYMBOLS[owner] : "-")).join("");
    // In Tic-Tac-Toe the marks say whose turn it is.
    const mover = game.name === "tictactoe" ? "" : ` ${SYMBOLS[position.mover]}`;
    return { ...game, start: cells + mover };
  }
}
