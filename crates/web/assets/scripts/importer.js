// Games into the page, by pasting, dropping or choosing files.

/** @import { NamedGame } from "#types" */
/** @import { FileMenu } from "./file-menu.js" */
import * as api from "./api.js";
import { button, byId, fileButton, html, isTyping } from "./dom.js";
import { Job } from "./job.js";
import { counted, sentence } from "./words.js";

/** @type {(text: string) => File[]} */
const asFiles = (text) => (text ? [new File([text], "Pasted games")] : []);

export class Importer {
  #dialog = byId("open-dialog", HTMLDialogElement);
  #text = byId("open-text", HTMLTextAreaElement);
  #problem = byId("open-problem");
  #warnings = byId("open-warnings");
  #job = new Job((message) => (message ? this.#ask(message) : this.#problem.replaceChildren()));
  #menu;
  #open;

  /**
   * @param {FileMenu} menu
   * @param {(record: NamedGame) => void} open
   */
  constructor(menu, open) {
    this.#open = open;
    this.#menu = menu;
    button("analysis-open", () => this.#ask(""));
    button("open-read", () => this.#read(asFiles(this.#text.value)));
    fileButton("open-choose", "open-file", (files) => this.#read(files));
    this.#dialog.addEventListener("submit", () => this.#job.stop());
    this.#dialog.addEventListener("cancel", () => this.#job.stop());
    document.addEventListener("paste", (event) => {
      if (!isTyping(event)) this.#take(event.clipboardData);
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#take(event.dataTransfer);
    });
  }

  /** @param {string} problem */
  #ask(problem) {
    this.#problem.textContent = problem;
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {DataTransfer | null} transfer */
  #take(transfer) {
    const files = [...(transfer?.files ?? [])];
    this.#text.value = transfer?.getData("text/plain") ?? "";
    this.#read(files.length > 0 ? files : asFiles(this.#text.value));
  }

  /** @param {File[]} files */
  #read(files) {
    if (files.length === 0) return;
    this.#job.start(async (signal) => {
      const { records, problems } = await api.read(files, signal);
      if (records.length > 1) await this.#menu.replace(files, records);
      this.#dialog.close();
      this.#text.value = "";
      this.#warnings.replaceChildren(
        html("summary", {}, `${counted(problems.length, "warning")} on the last file`),
        html("ul", {}, ...problems.map((problem) => html("li", {}, sentence(problem)))),
      );
      this.#warnings.hidden = problems.length === 0;
      if (records[0]) this.#open(records[0]);
    });
  }
}
