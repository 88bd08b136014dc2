// A game that is being analysed: its record, its lines, and the place that is looked at.

/** @import { NamedGame } from "#types" */
import { recallHere, rememberHere } from "./storage.js";
import { Step } from "./tree.js";

/**
 * @typedef {object} StoredStudy
 * @property {NamedGame} record As it was opened. Nothing changes it.
 * @property {Record<string, string>} rules Those that it is looked at under.
 * @property {string[][]} lines The main line first.
 * @property {{ moves: string[], dead: string[] }[]} [counts] Where the dead stones were changed.
 */

/** @type {(game: string, moves: string[]) => void} Looking around is no change to a study. */
export const rememberPlace = (game, moves) => rememberHere(`v2.place.${game}`, moves);

export class Study {
  root = new Step();
  /** The record's last step. */
  #last;
  #record;
  #rules;

  /** @param {Pick<StoredStudy, "record"> & Partial<StoredStudy>} stored */
  constructor({ record, rules = record.game.rules, lines = [record.game.moves], counts = [] }) {
    this.#record = record;
    this.#rules = rules;
    for (const line of lines) this.root.after(line);
    for (const { moves, dead } of counts) this.root.after(moves).dead = dead;
    this.#last = this.root.after(record.game.moves);
    this.current = this.root.after(lines[0] ?? []);
    this.current.isLast = this.hasRecord;
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} rules
   */
  static empty(name, rules) {
    return new Study({ record: { game: { name, rules, moves: [] }, black: "", white: "" } });
  }

  get name() {
    return this.#record.game.name;
  }

  /** Whether there is nothing in it to keep. */
  get isBlank() {
    return this.root.children.length === 0 && !this.#record.game.start;
  }

  /** Whether it is of a game that was played, and not begun here. */
  get hasRecord() {
    return this.#last !== this.root;
  }

  /** @returns {StoredStudy} */
  stored() {
    const counts = this.root
      .descendants()
      .flatMap((it) => (it.dead ? { moves: it.moves(), dead: it.dead } : []));
    const stored = { record: this.#record, rules: this.#rules, lines: this.root.lines() };
    return counts.length > 0 ? { ...stored, counts } : stored;
  }

  /** Goes back to the place that was last looked at, as far as it is still there. */
  recallPlace() {
    /** @type {string[] | null} */
    const moves = recallHere(`v2.place.${this.name}`, null);
    if (moves) this.current = this.root;
    for (const move of moves ?? []) {
      const next = this.current.child(move);
      if (!next) break;
      this.current = next;
    }
    return this;
  }

  /**
   * The game as far as a step. Only the record's own line has the record's result.
   * @returns {NamedGame}
   */
  record(step = this.current) {
    const { game, details } = this.#record;
    const result = (step === this.#last && details?.result) || null;
    return {
      ...this.#record,
      game: { ...game, rules: this.#rules, moves: step.moves() },
      details: { event: "", date: "", ...details, result },
    };
  }

  /** @type {(step: Step) => boolean} Whether a step is the start, or one of the record's moves. */
  isRecorded(step) {
    return this.#last.path().includes(step);
  }

  /** Makes the line that is looked at the main one. */
  promote() {
    this.root.end().isLast = false;
    this.current.promote();
    this.root.end().isLast = this.hasRecord;
  }

  /**
   * Removes the step that is looked at, and all that follow it.
   * @returns {StoredStudy} What is needed to put them back.
   */
  deleteCurrent() {
    const before = this.stored();
    const isMain = this.current.turnings().length === 0;
    const parent = this.current.parent ?? this.root;
    this.current.detach();
    this.current = parent;
    if (isMain) parent.end().isLast = this.hasRecord;
    return before;
  }

  /** The steps of the line that is looked at, from the start to its end. */
  line() {
    return this.current.end().path();
  }

  /**
   * The step some moves on or back along that line, unless there is no going that way.
   * @param {number} by
   */
  stepBy(by) {
    const line = this.line();
    const step = line[Math.max(0, Math.min(this.current.number + by, line.length - 1))];
    return step === this.current ? undefined : step;
  }

  /**
   * The same moves under other rules, with no values yet.
   * @param {Record<string, string>} rules
   */
  under(rules) {
    const study = new Study({ ...this.stored(), rules });
    study.current = study.root.after(this.current.moves());
    return study;
  }
}
