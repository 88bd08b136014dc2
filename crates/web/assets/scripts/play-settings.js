// The form that sets up the next game.

/** @import { GameText, Side } from "#types" */
import * as api from "./api.js";
import { byId } from "./dom.js";
import { INFO, usualGame } from "./info.js";
import { Job } from "./job.js";
import { Picker } from "./picker.js";
import { recall, remember } from "./storage.js";
import { SIDES, sideName } from "./words.js";

/**
 * @typedef {object} Choices
 * @property {Record<string, string>} rules
 * @property {Side} you
 * @property {string} player
 * @property {string} start The usual one, or a kind of practice.
 * @property {number} empties Of an endgame to practise.
 */

/** A player that is made at all is sound, so it need not think. */
const TRIAL_SECONDS = 0.001;

export class PlaySettings {
  #picker;
  #level = byId("play-level", HTMLSelectElement);
  #player = byId("play-player", HTMLInputElement);
  #side = byId("play-side", HTMLSelectElement);
  #start = byId("play-start", HTMLSelectElement);
  #empties = byId("play-empties", HTMLInputElement);
  #problem = byId("play-problem");
  #trial = new Job((message) => this.#problem.replaceChildren(message));
  /** @type {Promise<unknown> | undefined} */
  #tried;
  #name = "othello";
  #choices = choicesFor(this.#name);
  #onChange;

  /**
   * @param {(name: string) => void} onGame
   * @param {() => void} onChange
   */
  constructor(onGame, onChange) {
    this.#onChange = onChange;
    this.#picker = new Picker(byId("play-picker"), onGame, (rules) => this.#change({ rules }));
    /** @type {[HTMLSelectElement | HTMLInputElement, () => Partial<Choices>][]} */
    const fields = [
      [this.#level, () => ({ player: this.#level.value })],
      [this.#side, () => ({ you: /** @type {Side} */ (this.#side.value) })],
      [this.#start, () => ({ start: this.#start.value })],
      [this.#empties, () => ({ empties: this.#empties.valueAsNumber })],
    ];
    for (const [field, read] of fields) {
      field.addEventListener("change", () => field.reportValidity() && this.#change(read()));
    }
    this.#player.addEventListener("change", () => this.#tryPlayer(this.#player.value.trim()));
  }

  /** @returns {Choices & { game: GameText }} */
  get next() {
    return { ...this.#choices, game: { name: this.#name, rules: this.#choices.rules, moves: [] } };
  }

  /** @param {string} name */
  show(name) {
    this.#name = name;
    this.#choices = choicesFor(name);
    this.#fill();
  }

  /** Whether the next game would be what the fields say. One that is at fault says why not. */
  async isSound() {
    await this.#tried;
    const fields = [...byId("play-settings").querySelectorAll("input")];
    const areValid = fields.every((field) => !field.checkVisibility() || field.reportValidity());
    return areValid && this.#player.value.trim() === this.#choices.player;
  }

  /** @param {string} player */
  #tryPlayer(player) {
    this.#tried = this.#trial.start(async (signal) => {
      await api.move(this.next.game, { player, seconds: TRIAL_SECONDS }, signal);
      this.#change({ player });
    });
  }

  /** @param {Partial<Choices>} changes */
  #change(changes) {
    Object.assign(this.#choices, changes);
    remember(`v2.settings.play.${this.#name}`, this.#choices);
    this.#fill();
    this.#onChange();
  }

  #fill() {
    const { game, you, player, start, empties } = this.next;
    /** @type {(value: string, chosen: string, text: string) => HTMLOptionElement} */
    const option = (value, chosen, text) => new Option(text, value, false, value === chosen);
    const levels = INFO.levels[game.name] ?? [];
    const own = levels.some((it) => it.player === player) ? [] : [{ name: "Your own", player }];
    const opponents = [...levels, ...own].map((it) => option(it.player, player, it.name));
    this.#level.replaceChildren(...opponents);
    this.#side.replaceChildren(...SIDES.map((it) => option(it, you, sideName(game.name, it))));
    this.#player.value = player;
    this.#start.value = start;
    this.#empties.valueAsNumber = empties;
    const isEndgame = ["endgame", "mistake"].includes(start);
    byId("play-empties-field").hidden = !isEndgame;
    byId("play-seats").hidden = isEndgame;
    this.#trial.stop();
    this.#problem.textContent = "";
    this.#picker.show(game);
  }
}

/** @type {(name: string) => Choices} */
function choicesFor(name) {
  const { rules } = usualGame(name);
  const player = INFO.levels[name]?.[1]?.player ?? "random";
  /** @type {Partial<Choices>} */
  const stored = recall(`v2.settings.play.${name}`, {});
  const usual = { player, start: "usual", empties: 10 };
  return { you: "black", ...usual, ...stored, rules: { ...rules, ...stored.rules } };
}
