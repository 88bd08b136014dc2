// A match's games, filtered and a page at a time. They have the numbers that its report gives them.

/** @import { Entry, Games, NamedGame, Overview } from "#types" */
import * as api from "./api.js";
import { button, byId, html, set } from "./dom.js";
import { Job } from "./job.js";
import { Replay, resultOf } from "./replay.js";
import { token } from "./stage.js";
import { counted, shortNames, shortResult } from "./words.js";

const PAGE = 10;

export class MatchGames {
  #list = byId("games-list");
  #note = byId("games-note");
  #wanted = byId("games-wanted", HTMLInputElement);
  #player = byId("games-player", HTMLSelectElement);
  #result = byId("games-result", HTMLSelectElement);
  #forfeit = byId("games-forfeit", HTMLInputElement);
  #earlier = button("games-earlier", () => this.#turnTo(this.#skip - PAGE));
  #later = button("games-later", () => this.#turnTo(this.#skip + PAGE));
  #job = new Job((message) => this.#note.replaceChildren(message));
  #replay;
  /** @type {Overview | null} */
  #match = null;
  /** @type {Map<string, string>} */
  #names = new Map();
  #skip = 0;
  /** @type {Entry | undefined} The game on the board. */
  #chosen;
  /** @type {number | undefined} A game that has been asked for, and may be still to come. */
  #sought;
  /** The rows as text, since rows that were made anew would lose a click or the focus. */
  #listed = "";

  /** @param {(record: NamedGame, ply: number) => void} analyse */
  constructor(analyse) {
    this.#replay = new Replay(analyse);
    this.#wanted.addEventListener("change", () => {
      if (!this.#wanted.value || !this.#wanted.reportValidity()) return;
      this.want(this.#wanted.valueAsNumber);
      this.#turnTo(this.#skip);
    });
    byId("games-filters").addEventListener("change", () => {
      this.#chosen = undefined;
      this.#sought = undefined;
      this.#turnTo(0);
    });
  }

  /** @param {number} number */
  want(number) {
    if (number === this.#chosen?.game) return;
    this.#sought = number;
    this.#player.value = "";
    this.#result.value = "";
    this.#forfeit.checked = false;
  }

  /** @param {Overview | null} match */
  show(match) {
    this.#match = match;
    byId("match-games").hidden = !match?.games;
    if (!match?.games) {
      this.#chooseNone();
      return this.stop();
    }
    const names = match.players.map(({ name }) => name);
    if (JSON.stringify(names) !== JSON.stringify([...this.#names.keys()])) {
      this.#names = shortNames(names);
      const options = [...this.#names].map(([name, short]) => new Option(short, name));
      this.#player.replaceChildren(new Option("Any player", ""), ...options);
    }
    this.#turnTo(this.#skip);
  }

  stop() {
    this.#job.stop();
  }

  /** @param {number} skip */
  #turnTo(skip) {
    const match = this.#match;
    if (!match) return;
    this.#skip = skip;
    this.#nameResults(match);
    this.#job.start(async (signal) => {
      const sought = this.#sought;
      const found = sought === undefined ? null : await this.#find(sought, signal);
      const page = found ?? (await this.#ask({ skip: String(skip) }, signal));
      if (page.games.length === 0 && skip > 0) return this.#turnTo(0);
      // The match may have been played again since the game on the board was chosen.
      const number = found ? sought : this.#chosen?.game;
      const home = found ?? (number === undefined ? page : await this.#find(number, signal));
      this.#skip = page.skip;
      const chosen = home?.games.find(({ game }) => game === number) ?? page.games[0];
      const isAwaited = sought !== undefined && !found;
      this.#fill(match, page);
      if (chosen && !isAwaited) this.#choose(match, chosen);
      else this.#chooseNone();
      if (isAwaited) this.#note.textContent = `Game ${sought} has not been played.`;
      if (found) byId("match-games").scrollIntoView({ block: "nearest" });
    });
  }

  /** @type {(place: Record<string, string>, signal: AbortSignal) => Promise<Games>} */
  #ask(place, signal) {
    const forfeit = this.#forfeit.checked ? "true" : "";
    const filters = { player: this.#player.value, result: this.#result.value, forfeit };
    const given = Object.entries(filters).filter(([, value]) => value);
    return api.games({ ...place, count: String(PAGE), ...Object.fromEntries(given) }, signal);
  }

  /** @type {(number: number, signal: AbortSignal) => Promise<Games | null>} The page of a game. */
  #find(number, signal) {
    return this.#ask({ around: String(number) }, signal).catch(api.nullIfNotFound);
  }

  /** @param {Overview} match */
  #nameResults({ players }) {
    const name = this.#names.get(this.#player.value || (players[0]?.name ?? ""));
    byId("games-win", HTMLOptionElement).text = `${name} won`;
    byId("games-loss", HTMLOptionElement).text = `${name} lost`;
  }

  /**
   * @param {Overview} match
   * @param {Games} page
   */
  #fill(match, { games, skip, total }) {
    const range = games.length > 0 ? `${skip + 1} to ${skip + games.length} of ` : "";
    this.#note.textContent = range + counted(total, "game");
    set(this.#earlier, { "aria-disabled": skip === 0 });
    set(this.#later, { "aria-disabled": skip + PAGE >= total });
    if (JSON.stringify(games) === this.#listed) return;
    this.#listed = JSON.stringify(games);
    this.#list.replaceChildren(...games.map((game) => this.#row(match, game)));
  }

  /** @type {(match: Overview, game: Entry) => void} */
  #choose(match, game) {
    if (JSON.stringify(game) !== JSON.stringify(this.#chosen))
      this.#replay.show(match, game, this.#names);
    this.#chosen = game;
    this.#sought = undefined;
    this.#showAddress();
  }

  #chooseNone() {
    this.#chosen = undefined;
    this.#replay.clear();
    this.#showAddress();
  }

  #showAddress() {
    const number = this.#sought ?? this.#chosen?.game;
    const address = number === undefined ? "#match" : `#match/${number}`;
    // The address may have changed before the view is told.
    if (/^(#match|$)/.test(location.hash)) history.replaceState(null, "", address);
    for (const row of this.#list.children)
      set(row, { "aria-current": row.getAttribute("href") === address });
  }

  /**
   * @param {Overview} match
   * @param {Entry} entry
   */
  #row(match, entry) {
    const { game, black, white, margin } = entry;
    const result = shortResult(match.game, resultOf(entry));
    /** @type {(side: "black" | "white", name: string, hasWon: boolean) => HTMLElement} */
    const seat = (side, name, hasWon) => {
      const attributes = { class: hasWon && "winner", title: name };
      return html("span", attributes, token(side), this.#names.get(name) ?? name);
    };
    const row = html(
      "a",
      { class: "game", href: `#match/${game}` },
      html("small", {}, String(game)),
      seat("black", black, margin > 0),
      seat("white", white, margin < 0),
      html("b", {}, result),
    );
    row.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#choose(match, entry);
    });
    return row;
  }
}
