// The games of the last file that had several. It stays through a reload, until it is closed.

/** @import { NamedGame } from "#types" */
import * as api from "./api.js";
import { button, byId, set } from "./dom.js";
import { showList } from "./game-list.js";
import { Job } from "./job.js";
import { offerRestore, tell } from "./notice.js";
import { shelve, shelved } from "./shelf.js";
import { recallHere, rememberHere } from "./storage.js";

export class FileMenu {
  #earlier = button("file-earlier", () => this.#choose(this.#chosen - 1));
  #later = button("file-later", () => this.#choose(this.#chosen + 1));
  #listButton = button("file-list", () => this.#list());
  #reloading = new Job(tell);
  /** @type {File[]} */
  #files = [];
  /** @type {NamedGame[]} */
  #records = [];
  #chosen = recallHere("v2.file", 0);
  #onBoard = "";
  #open;

  /** @param {(record: NamedGame) => void} open */
  constructor(open) {
    this.#open = open;
    button("file-close", () => this.#close());
    this.#reloading.start(async (signal) => {
      const files = await shelved("games");
      if (files.length === 0) return;
      this.#records = (await api.read(files, signal)).records;
      this.#files = files;
      this.#show(Math.min(this.#chosen, this.#records.length - 1));
    });
  }

  /**
   * @param {File[]} files
   * @param {NamedGame[]} records
   */
  async replace(files, records, chosen = 0) {
    this.#reloading.stop();
    await shelve("games", files);
    this.#files = files;
    this.#records = records;
    this.#show(chosen);
  }

  /** @param {NamedGame} record The one on the board, which need not be from the file. */
  follow(record) {
    this.#onBoard = JSON.stringify(record);
    this.#show(this.#chosen);
  }

  get #name() {
    const games = this.#files.filter(({ name }) => !/\.(jou|trn)$/i.test(name));
    return games.length > 1 ? `${games.length} files` : (games[0]?.name ?? "");
  }

  #close() {
    const [files, records, chosen] = [this.#files, this.#records, this.#chosen];
    offerRestore(`Closed ${this.#name}.`, () => this.replace(files, records, chosen));
    this.replace([], []);
  }

  #list() {
    const rows = this.#records.map((record, index) => ({
      record,
      label: String(index + 1),
      isCurrent: index === this.#chosen,
      open: () => this.#choose(index),
    }));
    showList(this.#name, () => rows);
  }

  /** @param {number} index */
  #choose(index) {
    const record = this.#records[index];
    if (!record) return;
    this.#show(index);
    this.#open(record);
  }

  /** @param {number} chosen */
  #show(chosen) {
    const count = this.#records.length;
    this.#chosen = chosen;
    rememberHere("v2.file", chosen);
    byId("file-menu").hidden = count === 0;
    const isShown = JSON.stringify(this.#records[chosen]) === this.#onBoard;
    const place = isShown ? `Game ${chosen + 1} of ${count}` : `${count} games`;
    this.#listButton.textContent = `${place} · ${this.#name}`;
    set(this.#earlier, { "aria-disabled": chosen === 0 });
    set(this.#later, { "aria-disabled": chosen === count - 1 });
  }
}
