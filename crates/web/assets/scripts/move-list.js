// A game's moves as a list, with its side lines set in.

/** @import { GameText, Judgement, Side } from "#types" */
/** @import { Step } from "./tree.js" */
import { isSetUp, PASS } from "./api.js";
import { html, set } from "./dom.js";
import { token } from "./stage.js";
import { moveCount, moveName, other, verdict } from "./words.js";

/** The discs or points that a move must lose to be marked with one question mark, and with two. */
export const [MISTAKE, BLUNDER] = [4, 10];

/** @type {(judgement?: Judgement) => number} A move that turns the result is a blunder at least. */
export const severity = (judgement) =>
  Math.max(judgement?.loss ?? 0, judgement?.turns ? BLUNDER : 0);

/** @type {(game: string, step: Step) => string} */
function numberOf(game, step) {
  const isUncounted = isSetUp(step.move) || (game === "othello" && step.move === PASS);
  return isUncounted ? "" : String(moveCount(game, step.moves()));
}

/** @type {(game: string, step: Step) => string} */
export function numberedVerdict(game, step) {
  const number = numberOf(game, step);
  return step.judgement ? `${number && `${number}. `}${verdict(game, step.judgement)}` : "";
}

/** @type {(position: string) => Side} Its text ends with the side to move. */
const moverOf = (position) => (position.endsWith("X") ? "black" : "white");

/** @type {(step: Step, moverBefore: Side) => Side} */
const moverAfter = ({ move }, moverBefore) => (isSetUp(move) ? moverOf(move) : other(moverBefore));

/** A step keeps its element, since one that was replaced would lose a click. */
export class MoveList {
  #list;
  #goTo;
  #game = "";
  /** @type {Map<Step, HTMLElement>} */
  #items = new Map();
  /** The lines that are laid out. */
  #shape = "";
  /** @type {Step | undefined} */
  #current;

  /**
   * @param {HTMLElement} list
   * @param {(step: Step) => void} [goTo] Without this, the moves cannot be clicked.
   */
  constructor(list, goTo) {
    this.#list = list;
    this.#goTo = goTo;
  }

  /**
   * @param {GameText} game
   * @param {Step} current
   * @param {Side} mover Whose turn it is at `current`.
   */
  show({ name, start }, current, mover) {
    const path = current.path();
    const [root = current] = path;
    const alternating = current.number % 2 ? other(mover) : mover;
    const firstMover = path.some(({ move }) => isSetUp(move)) ? moverOf(start ?? "X") : alternating;
    const shape = JSON.stringify(root.lines());
    this.#game = name;
    if (
      shape !== this.#shape ||
      !root
        .descendants()
        .slice(1)
        .every((it) => this.#items.has(it))
    ) {
      this.#shape = shape;
      this.#items = new Map(
        [...this.#items].filter(([step]) => root.children.includes(step.path()[1] ?? step)),
      );
      this.#list.replaceChildren(...this.#itemsAfter(root, firstMover));
    }
    for (const [step, item] of this.#items) set(item, { "aria-current": step === current });
    // Only the list scrolls, where `scrollIntoView` would move the page too.
    const top = (this.#items.get(current)?.offsetTop ?? 0) - this.#list.clientHeight / 2 + 14;
    if (current !== this.#current) this.#list.scrollTop = top;
    this.#current = current;
  }

  /** @param {Step} step Its judgement has changed. */
  mark(step) {
    const [item, loss] = [this.#items.get(step), severity(step.judgement)];
    if (!item) return;
    set(item, { title: step.judgement && numberedVerdict(this.#game, step) });
    item.lastElementChild?.replaceChildren(loss >= BLUNDER ? "??" : loss >= MISTAKE ? "?" : "");
  }

  clear() {
    this.#items.clear();
    this.#shape = "";
    this.#current = undefined;
    this.#list.replaceChildren();
  }

  /** @type {(step: Step, mover: Side) => HTMLElement[]} */
  #itemsAfter(step, mover) {
    return step
      .end()
      .path()
      .slice(step.number)
      .flatMap(({ next, children }) => {
        const side = mover;
        const sideLines = children
          .filter((child) => child !== next)
          .map((child) => {
            const rest = this.#itemsAfter(child, moverAfter(child, side));
            return html("div", { class: "side-line" }, this.#item(child, side), ...rest);
          });
        if (next) mover = moverAfter(next, side);
        return next ? [this.#item(next, side), ...sideLines] : sideLines;
      });
  }

  /** @type {(step: Step, side: Side) => HTMLElement} */
  #item(step, side) {
    const known = this.#items.get(step);
    if (known) return known;
    const item = html(
      this.#goTo ? "button" : "span",
      { class: "move", tabindex: this.#goTo && -1 },
      html("small", {}, numberOf(this.#game, step)),
      isSetUp(step.move) ? "" : token(side),
      moveName(this.#game, step.move),
      html("b"),
    );
    item.addEventListener("click", () => this.#goTo?.(step));
    this.#items.set(step, item);
    this.mark(step);
    return item;
  }
}
