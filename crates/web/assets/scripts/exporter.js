// Games out of the page, by copying or saving.

/** @import { NamedGame } from "#types" */
import * as api from "./api.js";
import { button, byId, html, set } from "./dom.js";
import { Job } from "./job.js";

/** @type {Record<string, Record<string, string>>} What each game can be written as. */
const FORMATS = {
  othello: { transcript: "Moves", ggf: "GGF", pgn: "PGN", position: "Position on the board" },
  go: { sgf: "SGF" },
};

export class Exporter {
  #format = byId("copy-format", HTMLSelectElement);
  #text = byId("copy-text", HTMLTextAreaElement);
  #note = byId("copy-note");
  #job = new Job((message) => this.#note.replaceChildren(message));
  #buttons = [button("copy-copy", () => this.#copy()), button("copy-save", () => this.#save())];
  #record;

  /** @param {(isWhole: boolean) => NamedGame} record The line, whole or as far as the board. */
  constructor(record) {
    this.#record = record;
    button("analysis-copy", () => {
      const formats = Object.entries(FORMATS[record(true).game.name] ?? {});
      this.#format.replaceChildren(...formats.map(([value, text]) => new Option(text, value)));
      this.#write();
      byId("copy-dialog", HTMLDialogElement).showModal();
    });
    this.#format.addEventListener("change", () => this.#write());
    byId("copy-dialog").addEventListener("close", () => this.#job.stop());
  }

  #write() {
    const format = this.#format.value;
    this.#fill("");
    this.#job.start(async (signal) => {
      const { text } = await api.write(this.#record(format !== "position"), format, signal);
      this.#fill(text);
    });
  }

  /** @param {string} text */
  #fill(text) {
    this.#text.value = text;
    this.#note.textContent = "";
    for (const target of this.#buttons) set(target, { "aria-disabled": text === "" });
  }

  async #copy() {
    this.#text.select();
    try {
      await navigator.clipboard.writeText(this.#text.value);
      this.#note.textContent = "Copied.";
    } catch {
      this.#note.textContent = "The browser did not allow that. The text is selected, for Ctrl+C.";
    }
  }

  #save() {
    const format = this.#format.value;
    const download = `game.${["transcript", "position"].includes(format) ? "txt" : format}`;
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(`${this.#text.value.trim()}\n`)}`;
    html("a", { href, download }).click();
  }
}
