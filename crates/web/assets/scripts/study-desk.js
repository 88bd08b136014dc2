// Which study the analysis has open, and how it comes from and goes to the library.

/** @import { NamedGame } from "#types" */
/** @import { StoredStudy } from "./study.js" */
import { usualGame } from "./info.js";
import { Desk, items } from "./library.js";
import { recall, remember } from "./storage.js";
import { rememberPlace, Study } from "./study.js";

export class StudyDesk {
  #desk = new Desk("study");

  get id() {
    return this.#desk.id;
  }

  get isStale() {
    return this.#desk.isStale;
  }

  /** The last study of a game, or else an empty one. */
  last(name = this.#desk.game) {
    const stored = this.#desk.open(name);
    if (stored) return new Study(stored).recallPlace();
    return Study.empty(name, recall(`v2.settings.analysis.${name}`, usualGame(name).rules));
  }

  /**
   * @param {string} name
   * @param {string} id
   */
  byId(name, id) {
    const stored = this.#desk.open(name, id);
    return stored ? new Study(stored) : this.last(name);
  }

  /**
   * The study of a record under its own rules, with the lines that it was given before.
   * @param {NamedGame} record
   */
  of(record) {
    const text = JSON.stringify(record);
    const known = items("study").find(({ content }) => JSON.stringify(content.record) === text);
    return known
      ? this.byId(record.game.name, known.id).under(record.game.rules)
      : this.#begin(new Study({ record }));
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} rules
   */
  empty(name, rules) {
    return this.#begin(Study.empty(name, rules));
  }

  /**
   * A study as it was before a deletion, with whatever has been added since.
   * @param {string} id
   * @param {StoredStudy} before
   */
  restored(id, before) {
    const now = this.#desk.open(before.record.game.name, id) ?? before;
    return new Study({ ...now, lines: [...before.lines, ...now.lines] });
  }

  /**
   * @param {Study} study
   * @returns {string} Its id.
   */
  save(study) {
    const stored = study.stored();
    rememberPlace(study.name, study.current.moves());
    if (study.isBlank) remember(`v2.settings.analysis.${study.name}`, stored.rules);
    if (!study.isBlank || this.#desk.isSaved) this.#desk.save(stored);
    return this.#desk.id;
  }

  /** @param {Study} study */
  #begin(study) {
    this.#desk.begin(study.name);
    return study;
  }
}
