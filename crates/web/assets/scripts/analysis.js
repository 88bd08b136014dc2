// The view in which a game is stepped through, with the engine's values on the board.

/** @import { GameText, NamedGame, Side } from "#types" */
/** @import { Draft } from "./editor.js" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */
import * as api from "./api.js";
import { Candidates, effort, isSolved } from "./candidates.js";
import { button, byId, set, tabs, toggle } from "./dom.js";
import { Editor, unfinishedDraft } from "./editor.js";
import { Explorer } from "./explorer.js";
import { Exporter } from "./exporter.js";
import { FileMenu } from "./file-menu.js";
import { Importer } from "./importer.js";
import { Job } from "./job.js";
import { onKeys } from "./keys.js";
import { MoveList, severity } from "./move-list.js";
import { offerRestore } from "./notice.js";
import { Picker } from "./picker.js";
import { Review } from "./review.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { StudyDesk } from "./study-desk.js";
import { moveName, situation } from "./words.js";

/** The first depths come milliseconds apart, and drawing each would hold up the next move. */
const REDRAW_MS = 150;

export class AnalysisView {
  #view = byId("view-analysis");
  #desk = new StudyDesk();
  #study = this.#desk.last();
  #stage = new Stage(byId("analysis-stage"), (move) => {
    if (this.#editor.isOpen) this.#editor.touch(move);
    else if (this.#study.current.position?.dead) this.#toggleDead(move);
    else this.#play(move);
  });
  #moves = new MoveList(byId("analysis-moves"), (step) => this.#goTo(step));
  #stepper = new Stepper(byId("analysis-stepper"), (by) => this.#goTo(this.#study.stepBy(by)));
  #candidates = new Candidates((line) => this.#follow(line));
  #review = new Review(
    (step) => this.#goTo(step),
    (step) => {
      this.#moves.mark(step);
      if (step === this.#study.current) this.#showValues();
    },
  );
  #explorer = new Explorer(
    (move) => this.#play(move),
    (record, ply) => this.open(record, ply),
  );
  /** @type {Editor} */
  #editor = new Editor(this.#stage, (game) => {
    if (game) this.open({ game, black: "", white: "" });
    else this.#show();
  });
  #picker = new Picker(
    byId("analysis-picker"),
    (name) => this.#load(this.#desk.last(name)),
    (rules, isSameBoard) => {
      if (isSameBoard) this.#changeRules(rules);
      else this.#load(this.#desk.empty(this.#study.name, rules));
    },
  );
  #fileMenu = new FileMenu((record) => this.open(record));
  #isOn = byId("engine-switch", HTMLInputElement);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #redraw;
  #search = new Job(this.#stage.complain);
  /** A move that is refused must leave the search running, so it is tried in a job of its own. */
  #attempt = new Job(this.#stage.complain);
  #trial = new Job((message) => {
    this.#showRules();
    this.#picker.complain(message && `${message} So the rules stay as they were.`);
  });
  /** A set-up that a reload has interrupted. */
  #interrupted = unfinishedDraft();
  #passButton = button("analysis-pass", () => this.#play(api.PASS));
  #ownership = toggle("analysis-ownership", () => this.#show());
  #returnButton = button("analysis-return", () => this.#returnToGame());
  #promoteButton = button("analysis-promote", () => {
    this.#study.promote();
    this.#goTo(this.#study.current);
  });
  #deleteButton = button("analysis-delete", () => this.#delete());
  /** @type {Step | undefined} Where deleting a side line has led, and one click more must not go on. */
  #spared;

  /** @param {(game: GameText, you: Side) => void} playFrom */
  constructor(playFrom) {
    new Importer(this.#fileMenu, (record) => this.open(record));
    new Exporter((isWhole) => this.#study.record(isWhole ? this.#study.current.end() : undefined));
    button("analysis-new", () => {
      this.#load(this.#desk.empty(this.#study.name, this.#study.record().game.rules));
    });
    button("analysis-edit", () => this.#edit());
    button("analysis-play", () => {
      const { position } = this.#study.current;
      if (position) playFrom(this.#study.record().game, position.mover);
    });
    tabs("analysis-tabs", () => this.#explorer.show(this.#study.record().game));
    this.#isOn.addEventListener("change", () => this.#show());
    onKeys(this.#view, {
      ArrowUp: () => this.#switchLine(-1),
      ArrowDown: () => this.#switchLine(1),
      Escape: () => this.#returnToGame(),
      b: () => this.#playBest(),
      e: () => this.#isOn.click(),
      o: () => this.#ownership.element.click(),
      p: () => this.#passButton.click(),
      w: () => byId("review-worst").click(),
    });
  }

  get itemId() {
    return this.#desk.id;
  }

  enter() {
    if (this.#editor.isOpen) return;
    if (this.#interrupted) return this.#resume(this.#interrupted);
    this.#load(this.#desk.isStale ? this.#desk.last(this.#study.name) : this.#study);
  }

  leave() {
    for (const work of [this.#search, this.#attempt, this.#review, this.#explorer]) work.stop();
    clearTimeout(this.#redraw);
  }

  /** Takes up what the library has now. */
  catchUp() {
    if (this.#desk.isStale && !this.#editor.isOpen) this.#load(this.#desk.last(this.#study.name));
  }

  /**
   * @param {NamedGame} record
   * @param {number} [ply] The place to look at, if not the end.
   */
  open(record, ply) {
    const study = this.#desk.of(record);
    study.current = study.root.after(record.game.moves.slice(0, ply));
    this.#bring(study);
  }

  /** @type {(name: string, id: string) => void} */
  reopen(name, id) {
    this.#bring(this.#desk.byId(name, id));
  }

  /** @type {(name: string, id: string) => void} */
  takeBack(name, id) {
    if (this.#study.isBlank && !this.#editor.isOpen) this.#load(this.#desk.byId(name, id));
  }

  /** @param {Study} study */
  #bring(study) {
    this.#load(study);
    location.hash = "analysis";
  }

  /** @param {Study} study */
  #load(study) {
    const draft = this.#editor.draft ?? this.#interrupted;
    this.#study = study;
    this.#interrupted = null;
    this.#editor.close();
    if (draft) offerRestore("Put your set-up aside.", () => this.#resume(draft));
    this.#trial.stop();
    this.#review.clear();
    this.#moves.clear();
    set(this.#view, { "data-game": study.name });
    this.#showRules();
    this.#fileMenu.follow(study.stored().record);
    this.#goTo(study.current);
  }

  #showRules() {
    this.#picker.show(this.#study.record().game, this.#study.hasRecord);
  }

  /** @param {Record<string, string>} rules They are taken only if they allow every line. */
  #changeRules(rules) {
    const { game } = this.#study.record();
    this.#trial.start(async (signal) => {
      for (const moves of this.#study.root.lines())
        await api.position({ ...game, rules, moves }, signal);
      this.#load(this.#study.under(rules));
    });
  }

  #edit() {
    const { position } = this.#study.current;
    if (!position) return;
    this.leave();
    this.#editor.open(this.#study.record().game, position);
  }

  /** @param {Draft} draft */
  #resume({ game, position }) {
    this.#interrupted = null;
    this.#bring(this.#desk.last(game.name));
    this.leave();
    this.#editor.open(game, position);
  }

  /** @param {string} stone */
  #toggleDead(stone) {
    const step = this.#study.current;
    this.#attempt.start(async (signal) => {
      const view = { dead: step.dead, toggle: stone };
      step.position = await api.position(this.#study.record().game, signal, view);
      step.dead = step.position.dead;
      this.#goTo(step);
    });
  }

  /** @param {string} move */
  #play(move) {
    const { current } = this.#study;
    if (current.position?.legal.includes(move)) return this.#goTo(current.after([move]));
    const { game } = this.#study.record();
    this.#attempt.start(async (signal) => {
      await api.position({ ...game, moves: [...game.moves, move] }, signal);
      this.#goTo(current.after([move]));
    });
  }

  #playBest() {
    const [best] = this.#study.current.candidates;
    if (best) this.#play(best.move);
  }

  /** @param {string[]} line */
  #follow(line) {
    const { current } = this.#study;
    current.after(line);
    this.#goTo(current.after(line.slice(0, 1)));
  }

  #delete() {
    const study = this.#study;
    const deleted = study.current;
    const [moves, wasSideLine] = [deleted.moves(), deleted.turnings().length > 0];
    const before = study.deleteCurrent();
    const id = this.#desk.save(study);
    this.#goTo(study.current);
    if (wasSideLine && study.current.turnings().length === 0) this.#spared = study.current;
    this.#showMoves();
    offerRestore(`Deleted ${moveName(study.name, deleted.move)} and all after it.`, () => {
      const restored = this.#desk.restored(id, before);
      restored.current = restored.root.after(moves);
      this.#bring(restored);
    });
  }

  /** @param {number} by */
  #switchLine(by) {
    const { current } = this.#study;
    const siblings = current.parent?.children ?? [];
    this.#goTo(siblings[siblings.indexOf(current) + by]);
  }

  #returnToGame() {
    this.#goTo(this.#study.current.turnings()[0]?.parent);
  }

  /** @param {Step | undefined} step */
  #goTo(step) {
    if (!step || this.#editor.isOpen) return;
    this.#study.current = step;
    this.#spared = undefined;
    this.#desk.save(this.#study);
    this.#show();
  }

  #show() {
    if (this.#view.hidden || this.#editor.isOpen) return;
    const step = this.#study.current;
    const record = this.#study.record();
    const { game } = record;
    this.#attempt.stop();
    this.#stage.expect();
    this.#showValues();
    this.#explorer.show(game);
    this.#search.start(async (signal) => {
      const ownership = game.name === "go" && this.#ownership.isOn();
      if (!step.position || ownership !== "ownership" in step.position) {
        step.position = await api.position(game, signal, { ownership, dead: step.dead });
      }
      const isOver = step.position.margin !== null;
      const hasResult = isOver || record.details?.result;
      this.#stage.say(situation(record, step.position), hasResult ? "result" : undefined);
      this.#showMoves();
      this.#showValues();
      this.#review.show(this.#study);
      if (!isOver && this.#isOn.checked && !isSolved(step.candidates)) {
        await this.#analyse(step, game, signal);
      }
    });
  }

  /** @type {(step: Step, game: GameText, signal: AbortSignal) => Promise<void>} */
  async #analyse(step, game, signal) {
    for await (const { candidates } of api.analysis(game, signal)) {
      // The values of an earlier visit stay until this search has come as far.
      if (effort(candidates) < effort(step.candidates) && !isSolved(candidates)) continue;
      const isFirst = step.candidates.length === 0;
      step.candidates = candidates;
      if (isFirst) this.#showValues();
      else this.#redraw ??= setTimeout(() => this.#showValues(), REDRAW_MS);
    }
  }

  #showValues() {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    const { current, name } = this.#study;
    const candidates = this.#isOn.checked ? current.candidates : [];
    this.#candidates.show(name, candidates);
    if (!current.position) return;
    const better = severity(current.judgement) >= 1 ? current.judgement?.best : undefined;
    const changeable = current.position.dead !== undefined;
    const marks = { playable: true, changeable, candidates, suggested: current.next?.move, better };
    this.#stage.show(this.#study.record(), current.position, marks);
  }

  #showMoves() {
    const { current } = this.#study;
    if (!current.position) return;
    const { mover, legal } = current.position;
    this.#moves.show(this.#study.record().game, current, mover);
    this.#stepper.show(current.number, current.end().number);
    this.#passButton.hidden = !legal.includes(api.PASS);
    this.#returnButton.hidden = current.turnings().length === 0;
    this.#promoteButton.hidden = this.#returnButton.hidden;
    const isKept = this.#study.isRecorded(current) || current === this.#spared;
    set(this.#deleteButton, { "aria-disabled": isKept });
    set(byId("analysis-play"), { "aria-disabled": legal.length === 0 });
  }
}
