// The review of a game of Othello or Go, which has every move of the line judged.

/** @import { Judgement, Side } from "#types" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */
import * as api from "./api.js";
import { button, byId, html, set } from "./dom.js";
import { Job } from "./job.js";
import { numberedVerdict, severity } from "./move-list.js";
import { fitted } from "./plot.js";
import { reviewGraph, stepAt } from "./review-graph.js";
import { token } from "./stage.js";
import { counted, ordinal, SIDES, sideName, unit } from "./words.js";

/** Judgements can come far faster than the graph of a long game is drawn. */
const REDRAW_MS = 200;

export class Review {
  #graph = byId("review-graph", SVGSVGElement);
  #depth = byId("review-depth", HTMLSelectElement);
  #note = byId("review-note");
  #problem = "";
  #job = new Job((message) => {
    this.#problem = message;
    this.#refresh();
  });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Step | undefined} Where the button for the worst move has led. */
  #visited;
  #redraw = fitted(this.#graph, (width, height) => reviewGraph(this.#study, width, height));
  /** @type {Study | undefined} */
  #study;
  /** @type {Step | undefined} The end of the line that the search is for. */
  #end;
  #onJudged;
  #worstButton;

  /**
   * @param {(step: Step) => void} goTo
   * @param {(step: Step) => void} onJudged
   */
  constructor(goTo, onJudged) {
    this.#onJudged = onJudged;
    this.#worstButton = button("review-worst", () => {
      this.#visited = this.#mistakes()[this.#nextRank()];
      if (this.#visited) goTo(this.#visited);
    });
    /** @param {PointerEvent} event */
    const scrub = (event) => {
      const { left, width } = this.#graph.getBoundingClientRect();
      const step = stepAt(this.#study?.line() ?? [], event.clientX - left, width);
      if (event.buttons === 1 && step && step !== this.#study?.current) goTo(step);
    };
    this.#graph.addEventListener("pointerdown", scrub);
    this.#graph.addEventListener("pointermove", scrub);
    this.#depth.addEventListener("change", () => {
      for (const step of this.#study?.root.descendants() ?? []) {
        step.judgement = undefined;
        onJudged(step);
      }
      this.stop();
      if (this.#study) this.show(this.#study);
    });
  }

  /** @param {Study} study */
  show(study) {
    this.#study = study;
    if (!["othello", "go"].includes(study.name)) return this.stop();
    if (study.current !== this.#visited) this.#visited = undefined;
    if (study.current.end() !== this.#end) this.#judge(study);
    this.#refresh();
  }

  stop() {
    this.#job.stop();
    this.#end = undefined;
  }

  clear() {
    this.stop();
    this.#study = undefined;
    this.#refresh();
  }

  /** The moves of the line that lost something, the worst first. */
  #mistakes() {
    const steps = this.#study?.line().filter(({ judgement }) => severity(judgement) > 0) ?? [];
    return steps.sort((a, b) => severity(b.judgement) - severity(a.judgement));
  }

  /** Which of them the button goes to, from 0. */
  #nextRank() {
    const mistakes = this.#mistakes();
    return this.#visited ? (mistakes.indexOf(this.#visited) + 1) % mistakes.length : 0;
  }

  /** @param {Study} study */
  #judge(study) {
    const moves = movesOf(study);
    const unjudged = () => moves.filter(({ judgement }) => !judgement);
    this.#end = study.current.end();
    this.#problem = "";
    this.#job.start(async (signal) => {
      for (let open = unjudged(); open.length > 0; open = unjudged()) {
        // The server gives a review only so long, so a long one takes several requests.
        await this.#ask(study, open, signal).catch((error) => {
          const hasGoneOn = unjudged().length < open.length;
          if (!api.isRefusal(error, "out_of_time") || !hasGoneOn) throw error;
        });
        if (unjudged().length === open.length) throw new api.RequestError();
      }
    });
  }

  /** @type {(study: Study, steps: Step[], signal: AbortSignal) => Promise<void>} */
  async #ask(study, steps, signal) {
    const { game } = study.record(steps.at(-1));
    const effort = effortFor(study, Number(this.#depth.value));
    const skipped = (steps[0]?.number ?? 1) - 1;
    for await (const judgement of api.review(game, effort, skipped, signal)) {
      const step = steps.find(({ number }) => number === judgement.number);
      if (!step) continue;
      step.judgement = judgement;
      this.#onJudged(step);
      this.#timer ??= setTimeout(() => this.#refresh(), REDRAW_MS);
    }
    this.#refresh();
  }

  #refresh() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const study = this.#study;
    const [game, moves, rank] = [study?.name ?? "", movesOf(study), this.#nextRank()];
    const judgements = moves.flatMap(({ judgement }) => judgement ?? []);
    const isBusy = judgements.length < moves.length;
    const idle = moves.length > 0 ? "" : "Make some moves, or paste a game.";
    this.#note.textContent =
      this.#problem || (study && (numberedVerdict(game, study.current) || idle)) || "";
    const label = rank > 0 ? `${ordinal(rank + 1)} worst` : "Worst move";
    if (this.#worstButton.textContent !== label) this.#worstButton.textContent = label;
    set(this.#worstButton, { "aria-disabled": this.#mistakes().length === 0 });
    const progress = `Reviewed ${judgements.length} of ${counted(moves.length, "move")}…`;
    const totals = moves.length > 0 ? SIDES.map((side) => total(game, judgements, side)) : [];
    byId("review-totals").replaceChildren(...(isBusy ? [progress] : totals));
    set(this.#graph, { "aria-busy": isBusy });
    this.#redraw();
  }
}

/** @type {(study?: Study) => Step[]} The steps of its line that can be judged. */
const movesOf = (study) => study?.line().filter((it) => it.parent && !api.isSetUp(it.move)) ?? [];

/**
 * In Go, four more plies stand for four times the simulations. A larger board has dearer ones
 * and more moves, so it gets fewer of them, to keep within the server's time.
 * @param {Study} study
 * @param {number} depth
 * @returns {api.Effort}
 */
function effortFor(study, depth) {
  if (study.name !== "go") return { depth };
  const points = Math.max(81, study.current.position?.cells.length ?? 0);
  return { playouts: Math.ceil((6.25 * 2 ** (depth / 2) * 81) / points) };
}

/**
 * @param {string} game
 * @param {Judgement[]} judgements
 * @param {Side} side
 */
function total(game, judgements, side) {
  const losses = judgements.filter((it) => it.side === side).map(({ loss }) => loss);
  const lost = counted(Math.round(losses.reduce((sum, loss) => sum + loss, 0)), unit(game));
  return html("span", {}, token(side), `${sideName(game, side)} lost ${lost}`);
}
