// A game's moves as a list, with its side lines set in.

/** @import { Side } from "#types" */
/** @import { Step } from "./tree.js" */
import { html } from "./dom.js";
import { token } from "./stage.js";
import { moveCount, moveName, other, verdict } from "./words.js";

/** The discs or points that a move must lose to be marked with one question mark, and with two. */
export const [MISTAKE, BLUNDER] = [4, 10];

/** @type {(game: string, step: Step) => string} */
function numberOf(game, step) {
  if (game !== "othello") return String(step.number);
  return step.move === "pass" ? "" : String(moveCount(game, step.moves()));
}

/** @type {(game: string, step: Step) => string} */
export function numberedVerdict(game, step) {
  const number = numberOf(game, step);
  return step.judgement ? `${number && `${number}. `}${verdict(game, step.judgement)}` : "";
}

/**
 * @param {HTMLElement} list
 * @param {string} game
 * @param {Step} current
 * @param {Side} mover Whose turn it is at `current`.
 * @param {(step: Step) => void} [goTo] Without this, the moves cannot be clicked.
 */
export function showMoves(list, game, current, mover, goTo) {
  /** @param {Step} step */
  const item = (step) => {
    const { number, move, judgement } = step;
    const loss = judgement?.loss ?? 0;
    const element = html(
      goTo ? "button" : "span",
      {
        class: "move",
        tabindex: goTo && -1,
        "aria-current": step === current,
        title: judgement && numberedVerdict(game, step),
      },
      html("small", {}, numberOf(game, step)),
      token((number - current.number) % 2 ? mover : other(mover)),
      moveName(game, move),
      html("b", {}, loss >= BLUNDER ? "??" : loss >= MISTAKE ? "?" : ""),
    );
    element.addEventListener("click", () => goTo?.(step));
    return element;
  };

  /** @type {(step: Step) => HTMLElement[]} */
  const itemsAfter = (step) =>
    step
      .end()
      .path()
      .slice(step.number)
      .flatMap(({ next, children }) => [
        ...(next ? [item(next)] : []),
        ...children.filter((child) => child !== next).map(sideLine),
      ]);

  /** @type {(step: Step) => HTMLElement} */
  const sideLine = (step) => html("div", { class: "side-line" }, item(step), ...itemsAfter(step));

  const wasOn = list.querySelector("[aria-current]")?.textContent;
  list.replaceChildren(...itemsAfter(current.path()[0] ?? current));
  const isOn = list.querySelector("[aria-current]");
  if (isOn?.textContent === wasOn) return;
  // Only the list scrolls, where `scrollIntoView` would move the page too.
  list.scrollTop = isOn instanceof HTMLElement ? isOn.offsetTop - list.clientHeight / 2 + 14 : 0;
}
