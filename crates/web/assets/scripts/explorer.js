// The opening explorer: for each move of Othello its book value, its name, and how it went.

/** @import { Explored, ExploredMove, GameText, NamedGame } from "#types" */
import * as api from "./api.js";
import { archiveFiles, archiveSize, isOwnArchive, openArchive, withArchive } from "./archive.js";
import { button, byId, fileButton, html, set, svg } from "./dom.js";
import { showList } from "./game-list.js";
import { Job } from "./job.js";
import { offerRestore, tell } from "./notice.js";
import { counted, percent, sentence, signed } from "./words.js";

/** As many as the server lists. */
const LISTED_GAMES = 200;

export class Explorer {
  #panel = byId("explorer");
  #list = byId("explorer-moves");
  #note = byId("explorer-note");
  #player = byId("explorer-player", HTMLInputElement);
  #years = byId("explorer-years", HTMLInputElement);
  #job = new Job((message) => {
    this.#list.replaceChildren();
    this.#note.textContent = message;
  });
  #errand = new Job(tell);
  #gamesButton = button("explorer-games", () => this.#listGames());
  #closeButton = button("explorer-close", () => this.#close());
  /** @type {GameText | undefined} */
  #game;
  #play;
  #analyse;

  /**
   * @param {(move: string) => void} play
   * @param {(record: NamedGame, ply: number) => void} analyse
   */
  constructor(play, analyse) {
    this.#play = play;
    this.#analyse = analyse;
    fileButton("explorer-open", "explorer-files", (files) => this.#open(files));
    this.#player.addEventListener("input", () => this.#refresh());
    this.#years.addEventListener("change", () => this.#refresh());
  }

  /** @param {GameText} game */
  show(game) {
    this.#game = game;
    this.#refresh();
  }

  stop() {
    this.#job.stop();
  }

  #refresh() {
    const game = this.#game;
    if (game?.name !== "othello" || this.#panel.hidden) return this.stop();
    set(this.#list, { "aria-busy": true });
    this.#job.start(async (signal) => this.#fill(await this.#ask(game, 0, signal)));
  }

  /** @type {(game: GameText, count: number, signal: AbortSignal) => Promise<Explored>} */
  #ask(game, count, signal) {
    const [player, years] = [this.#player, this.#years].map((it) => it.value.trim() || undefined);
    const ask = (/** @type {string | undefined} */ archive) =>
      api.explore(game, { archive, player, years, count }, signal);
    return withArchive(ask, signal);
  }

  /** @param {Explored} explored */
  #fill({ opening, games, moves }) {
    const hasArchive = archiveSize() > 0;
    const known = moves.filter((it) => it.games > 0 || it.book !== null || it.name);
    this.#list.replaceChildren(...known.map((move) => this.#row(move)));
    set(this.#list, { "aria-busy": false });
    this.#note.textContent = opening ?? "";
    this.#gamesButton.textContent = counted(games, "game");
    set(this.#gamesButton, { "aria-disabled": games === 0 });
    this.#closeButton.hidden = !isOwnArchive();
    set(this.#panel, { "data-archive": hasArchive });
  }

  /** @param {ExploredMove} explored */
  #row({ move, book, name, games, wins, draws, losses, score }) {
    const cell = (/** @type {string} */ kind, text = "") => html("span", { class: kind }, text);
    const row = html(
      "button",
      { type: "button", class: "candidate" },
      cell("name", move),
      cell("worth", book === null ? "" : signed(book, 1)),
      cell("count", games > 0 ? games.toLocaleString("en") : ""),
      bar([wins, draws, losses]),
      cell("count", score === null ? "" : percent(score, 0)),
      cell("line", name ?? ""),
    );
    set(row, { title: games > 0 && `${wins} won, ${draws} drawn, ${losses} lost` });
    row.addEventListener("click", () => this.#list.hasAttribute("aria-busy") || this.#play(move));
    return row;
  }

  #listGames() {
    const game = this.#game;
    if (!game) return;
    this.#errand.start(async (signal) => {
      const { listed, games } = await this.#ask(game, LISTED_GAMES, signal);
      const rows = listed.map(({ record, ply }) => {
        const label = record.game.moves[ply] ?? "";
        return { record, label, open: () => this.#analyse(record, ply) };
      });
      showList(games > rows.length ? "The latest games from here" : "Games from here", () => rows);
    });
  }

  async #close() {
    const files = await archiveFiles();
    this.#open([]);
    offerRestore("Closed the archive.", () => this.#open(files));
  }

  /** @param {File[]} files */
  #open(files) {
    this.#errand.start(async (signal) => {
      const [problem, ...others] = await openArchive(files, signal);
      const more = others.length > 0 ? ` And ${counted(others.length, "other warning")}.` : "";
      if (problem) tell(sentence(problem) + more);
      this.#refresh();
    });
  }
}

/** @param {number[]} counts The wins, the draws and the losses. */
function bar(counts) {
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((all, it) => all + it, 0);
  const parts = ["won", "drawn", "lost"].map((kind, index) => {
    const [x, width] = [sum(counts.slice(0, index)), counts[index]];
    return svg("rect", { class: kind, x, width, height: 1 });
  });
  const box = { viewBox: `0 0 ${sum(counts) || 1} 1`, preserveAspectRatio: "none" };
  return svg("svg", { class: "bar", "aria-hidden": true, ...box }, ...parts);
}
