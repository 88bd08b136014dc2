// A board in SVG, which is a grid to a screen reader and a single stop for the Tab key.

/** @import { Cell, GameText, Snapshot, ValuedMove } from "#types" */
import { set, svg } from "./dom.js";
import { CELL, centre, piece, scenery } from "./scenery.js";
import { moveName, sideName, spokenValue, valueWords } from "./words.js";

/**
 * What is laid over a position.
 * @typedef {object} Marks
 * @property {boolean} [playable] Whether the mover is invited to play.
 * @property {boolean} [changeable] Whether a stone can be marked dead or alive.
 * @property {ValuedMove[]} [candidates] Best first.
 * @property {string} [suggested] A hint, or the move that the game goes on with.
 * @property {string} [better] What should have been played in place of the last move.
 */

/** @typedef {{ group: SVGGElement, piece: SVGGElement, marks: SVGGElement, cell?: Cell }} Spot */

/** With fewer than this share of the best move's visits, a win rate is noise. */
const FEWEST_VISITS = 0.005;

export class Board {
  element = svg("svg", { role: "grid" });
  /** @type {Spot[]} */
  #spots = [];
  #columns = 0;
  #shape = "";
  #onMove;

  /** @param {(move: string) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    // Only Tab gives the board the focus, so that after a click the arrows still step through the game.
    this.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
  }

  /**
   * @param {GameText} game
   * @param {Snapshot} position
   * @param {Marks} marks
   */
  show({ name, moves }, position, marks) {
    const { playable = false, changeable = false, candidates = [], suggested, better } = marks;
    this.#layOut(name, position);
    const best = candidates[0];
    const shown = candidates.filter((it) => it.nodes >= FEWEST_VISITS * (best?.nodes ?? 0));
    for (const [index, spot] of this.#spots.entries()) {
      const cell = /** @type {Cell} */ (position.cells[index]);
      const candidate = shown.find(({ move }) => move === cell.move);
      const isLegal = playable && position.legal.some((move) => move === cell.move);
      const isLast = cell.move === moves.at(-1) && cell.owner !== null;
      const isSuggested = [suggested, ...(position.open ?? [])].some((it) => it === cell.move);
      const isDead = position.dead?.some((move) => move === cell.move) ?? false;
      const share = position.ownership?.[index];
      placePiece(name, spot, cell);
      spot.marks.replaceChildren(
        ...(share && !cell.scores_for ? [ownershipMark(share)] : []),
        ...(isLegal ? invitation(name, position, !candidate) : []),
        ...(candidate && best ? [valueMark(name, candidate, best)] : []),
        ...(isLast ? [svg("circle", { class: "last", r: 8 })] : []),
        ...(isSuggested ? [svg("circle", { class: "suggested", r: 45 })] : []),
        ...(cell.move === better ? [square("better", 86, 20)] : []),
        ...(cell.label ? [svg("text", { class: "label" }, cell.label)] : []),
        ...(cell.scores_for ? [scoringMark(name, cell)] : []),
      );
      const facts = [
        cell.label ?? moveName(name, cell.move ?? ""),
        cell.owner ? sideName(name, cell.owner) : "empty",
        isDead && "dead",
        name === "go" && !cell.owner && cell.scores_for && `${sideName(name, cell.scores_for)}'s`,
        isLast && "last move",
        isLegal && "legal",
        isSuggested && "marked",
        cell.move === better && "better than the last move",
        candidate && spokenValue(name, candidate),
      ];
      set(spot.group, {
        "aria-label": facts.filter(Boolean).join(", "),
        "data-move": cell.move,
        "data-owner": cell.owner,
        "data-legal": isLegal,
        "data-dead": isDead,
        "data-changeable": changeable && cell.owner !== null,
      });
    }
  }

  /** Leaves the bare board. */
  clear() {
    this.#shape = "";
    for (const { group } of this.#spots) group.remove();
  }

  /**
   * Builds the cells anew, if the game or the size has changed.
   * @param {string} game
   * @param {Snapshot} position
   */
  #layOut(game, position) {
    const { columns, cells } = position;
    const shape = `${game} ${columns} ${cells.length}`;
    if (shape === this.#shape) return;
    [this.#shape, this.#columns] = [shape, columns];
    this.#spots = cells.map((_, index) => this.#makeSpot(index));
    const rows = Array.from({ length: Math.ceil(cells.length / columns) }, (_, row) => {
      const spots = this.#spots.slice(row * columns, (row + 1) * columns);
      return svg("g", { role: "row" }, ...spots.map(({ group }) => group));
    });
    const { viewBox, parts } = scenery(game, position);
    set(this.element, { viewBox, class: `board ${game}`, "aria-label": "Board" });
    this.element.replaceChildren(svg("g", { "aria-hidden": true }, ...parts), ...rows);
  }

  /** @param {number} index */
  #makeSpot(index) {
    const group = svg("g", {
      role: "gridcell",
      tabindex: index === 0 ? 0 : -1,
      transform: `translate(${centre(index, this.#columns)})`,
    });
    /** @type {Spot} */
    const spot = { group, piece: svg("g"), marks: svg("g", { "aria-hidden": true }) };
    group.append(spot.piece, spot.marks, square("target", CELL, 8));
    const play = () => spot.cell?.move && this.#onMove(spot.cell.move);
    group.addEventListener("click", play);
    group.addEventListener("keydown", (event) => {
      const step = this.#step(index, event.key);
      if (event.key === "Enter" || event.key === " ") play();
      else if (step !== undefined) this.#focus(index + step);
      else return;
      event.preventDefault();
    });
    return spot;
  }

  /**
   * How many cells a key moves the focus on by.
   * @param {number} index
   * @param {string} key
   */
  #step(index, key) {
    const [columns, column] = [this.#columns, index % this.#columns];
    const [ArrowLeft, ArrowRight] = [column > 0 ? -1 : 0, column < columns - 1 ? 1 : 0];
    return { ArrowLeft, ArrowRight, ArrowUp: -columns, ArrowDown: columns }[key];
  }

  /** @param {number} index */
  #focus(index) {
    const target = this.#spots[index]?.group;
    if (!target) return;
    for (const { group } of this.#spots) set(group, { tabindex: group === target ? 0 : -1 });
    target.focus();
  }
}

/**
 * Leaves a piece alone unless it has changed, so that only those that have are animated.
 * @param {string} game
 * @param {Spot} spot
 * @param {Cell} cell
 */
function placePiece(game, spot, cell) {
  const before = spot.cell;
  spot.cell = cell;
  if (before?.owner === cell.owner) return;
  spot.piece.replaceChildren(...(cell.owner ? [piece(game, cell.owner)] : []));
  set(spot.piece, { class: before && (before.owner ? "flipped" : "placed") });
}

/**
 * A dot on a legal move, and the ghost of the piece for a pointer that is over it.
 * @param {string} game
 * @param {Snapshot} position
 * @param {boolean} isBare
 */
function invitation(game, { mover }, isBare) {
  const ghost = svg("g", { class: "ghost" }, piece(game, mover));
  return isBare ? [svg("circle", { class: "legal", r: 10 }), ghost] : [];
}

/**
 * @param {string} game
 * @param {ValuedMove} candidate
 * @param {ValuedMove} best
 */
function valueMark(game, candidate, best) {
  const [value, detail] = valueWords(game, candidate);
  const isBest = game === "go" ? candidate === best : candidate.value === best.value;
  const classes = ["value", candidate.kind, isBest && "best", candidate.value < 0 && "losing"];
  return svg(
    "g",
    { class: classes.filter(Boolean).join(" ") },
    svg("circle", { r: game === "go" ? 45 : 37 }),
    svg("text", { y: detail ? -8 : 0 }, value),
    svg("text", { class: "detail", y: game === "go" ? 20 : 10 }, detail),
  );
}

/**
 * A square in the colour of a point's likely owner, which is the larger the likelier that is.
 * @param {number} share From 1 for Black to -1 for White.
 */
function ownershipMark(share) {
  return square(`scoring ownership ${share > 0 ? "black" : "white"}`, 40 * Math.abs(share));
}

/**
 * A point of territory, or a cell of the winning line.
 * @param {string} game
 * @param {Cell} cell
 */
function scoringMark(game, { owner, scores_for }) {
  const size = game === "go" ? (owner === scores_for ? 0 : 28) : 84;
  return square(`scoring ${scores_for}`, size);
}

/** @type {(kind: string, size: number, rx?: number) => SVGElement} It lies around the origin. */
const square = (kind, size, rx = size / 7) =>
  svg("rect", { class: kind, x: -size / 2, y: -size / 2, width: size, height: size, rx });
