// A game with its side lines.

/** @import { Judgement, Snapshot, ValuedMove } from "#types" */

/** The position after a move, and all that has been found out about it. */
export class Step {
  /** @type {Step[]} */
  children = [];
  /** Whether a game ends here, so that whatever follows is a side line. */
  isLast = false;
  /** @type {Snapshot | undefined} */
  position;
  /** @type {ValuedMove[]} */
  candidates = [];
  /** @type {Judgement | undefined} */
  judgement;
  /** @type {string[] | undefined} The dead stones, once the person has changed the judge's. */
  dead;

  /**
   * @param {Step} [parent] None for the start.
   * @param {string} move
   */
  constructor(parent, move = "") {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.number = parent ? parent.number + 1 : 0;
  }

  /** @returns {Step | undefined} The step that this line goes on with. The others are side lines. */
  get next() {
    return this.isLast ? undefined : this.children[0];
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * The step that `moves` lead to, which is added if it is new.
   * @param {string[]} moves
   */
  after(moves) {
    /** @type {Step} */
    let step = this;
    for (const move of moves) {
      const next = step.child(move) ?? new Step(step, move);
      if (!step.children.includes(next)) step.children.push(next);
      step = next;
    }
    return step;
  }

  /** The steps from the start to here. */
  path() {
    /** @type {Step[]} */
    const steps = [];
    for (let step = /** @type {Step | undefined} */ (this); step; step = step.parent) {
      steps.push(step);
    }
    return steps.reverse();
  }

  moves() {
    return this.path()
      .slice(1)
      .map(({ move }) => move);
  }

  /** The last step of the line that this one is on. */
  end() {
    /** @type {Step} */
    let step = this;
    while (step.next) step = step.next;
    return step;
  }

  /** The steps on the way here that leave a line for a side line. */
  turnings() {
    return this.path().filter((step) => step.parent && step.parent.next !== step);
  }

  /** Makes the line through here the main one. */
  promote() {
    for (const step of this.turnings()) {
      step.detach();
      step.parent?.children.unshift(step);
    }
    for (const step of this.path().slice(0, -1)) step.isLast = false;
  }

  detach() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  /**
   * This step and all that follow it, each line before its side lines.
   * @returns {Step[]}
   */
  descendants() {
    return [this, ...this.children.flatMap((child) => child.descendants())];
  }

  /** The moves from the start to the end of each line through here, this line first. */
  lines() {
    const ends = this.descendants().filter(({ next }) => !next);
    return ends.map((end) => end.moves());
  }
}
