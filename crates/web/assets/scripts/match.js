// The view of a match, which follows its folder for as long as it is shown.

/** @import { NamedGame } from "#types" */
import * as api from "./api.js";
import { byId, set } from "./dom.js";
import { Job, pause } from "./job.js";
import { MatchGames } from "./match-games.js";
import { Standings } from "./standings.js";
import { sentence } from "./words.js";

const REFRESH_MS = 1000;

export class MatchView {
  #standings = new Standings();
  #problem = byId("match-problem");
  #job = new Job((message) => this.#problem.replaceChildren(message));
  #games;
  /** The last answer, as text. */
  #shown = "";

  /** @param {(record: NamedGame, ply: number) => void} analyse */
  constructor(analyse) {
    this.#games = new MatchGames(analyse);
  }

  /** @param {string} [place] The number of a game. */
  enter(place = "") {
    this.#shown = "";
    if (/^\d+$/.test(place)) this.#games.want(Number(place));
    this.#job.start(async (signal) => {
      // Even a finished match may be extended, or removed and played again.
      for (;;) {
        await this.#refresh(signal).catch((error) => this.#explain(error));
        await pause(REFRESH_MS, signal);
      }
    });
  }

  leave() {
    this.#job.stop();
    this.#games.stop();
  }

  /** @param {Error} error A folder that cannot be read is still watched, since it may be mended. */
  #explain(error) {
    if (!api.isRefusal(error, "failed")) throw error;
    this.#problem.textContent = sentence(error.message);
  }

  /** @param {AbortSignal} signal */
  async #refresh(signal) {
    const match = await api.match(signal).catch(api.nullIfNotFound);
    this.#problem.textContent = "";
    if (JSON.stringify(match) === this.#shown) return;
    this.#shown = JSON.stringify(match);
    set(byId("view-match"), { "data-game": match?.game });
    this.#standings.show(match);
    this.#games.show(match);
  }
}
