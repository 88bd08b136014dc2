// What every view has at its centre: the two players, the board, and a line that says what happens.

/** @import { NamedGame, Side, Snapshot } from "#types" */
/** @import { Marks } from "./board.js" */
import { Board } from "./board.js";
import { html, set } from "./dom.js";
import { counted, SIDES, sideName } from "./words.js";

export class Stage {
  #players = html("div", { class: "players" });
  #caption = html("p", { class: "caption", role: "status" });
  #element;
  #board;
  #isOutdated = false;
  /** Puts back what a complaint has covered. */
  #sayAgain = () => this.say("");

  /**
   * @param {HTMLElement} element
   * @param {(move: string) => void} onMove
   */
  constructor(element, onMove = () => {}) {
    this.#element = element;
    this.#board = new Board(onMove);
    element.prepend(this.#players, this.#board.element, this.#caption);
  }

  /**
   * @param {NamedGame} record
   * @param {Snapshot} position
   * @param {Marks} marks
   */
  show(record, position, marks = {}) {
    const { game } = record;
    this.#isOutdated = false;
    set(this.#element, { "data-game": game.name, "data-moves": game.moves.length });
    this.#players.replaceChildren(...SIDES.map((side) => seat(record, position, side)));
    this.#board.show(game, position, marks);
  }

  /**
   * @param {string} text
   * @param {"problem" | "result"} [tone]
   */
  say(text, tone) {
    if (tone !== "problem") this.#sayAgain = () => this.say(text, tone);
    // A screen reader would read the same words out again.
    if (this.#caption.textContent !== text) this.#caption.textContent = text;
    set(this.#caption, { "data-tone": tone });
  }

  /** Says that another position is to come. If that fails, this one must not stay in its place. */
  expect() {
    this.#isOutdated = true;
  }

  /** Leaves the bare board. */
  clear() {
    set(this.#element, { "data-moves": null });
    this.#players.replaceChildren();
    this.#board.clear();
    this.say("");
  }

  /** @param {string} message */
  complain = (message) => {
    if (!message) return this.#sayAgain();
    if (this.#isOutdated) this.clear();
    this.say(message, "problem");
  };
}

/** @param {Side} side */
export const token = (side) => html("span", { class: `token ${side}` });

/**
 * @param {NamedGame} record
 * @param {Snapshot} position
 * @param {Side} side
 */
function seat(record, { mover, margin, totals, prisoners }, side) {
  const colour = sideName(record.game.name, side);
  const name = record[side] || colour;
  const taken = prisoners?.[side];
  const disc = token(side);
  if (record[side]) set(disc, { role: "img", "aria-label": colour });
  return html(
    "div",
    { class: "seat", "aria-current": margin === null && mover === side },
    disc,
    html(
      "span",
      { class: "who" },
      html("span", { class: "name", title: name }, name),
      html("span", { class: "prisoners" }, taken ? counted(taken, "prisoner") : ""),
    ),
    html("strong", {}, totals ? String(totals[side]) : ""),
  );
}
