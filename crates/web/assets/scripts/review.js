// The review of a game of Othello or Go, which has every move of the line judged.

/** @import { Judgement, Side } from "#types" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */
import * as api from "./api.js";
import { button, byId, html, set } from "./dom.js";
import { Job } from "./job.js";
import { numberedVerdict } from "./move-list.js";
import { fitted } from "./plot.js";
import { reviewGraph, stepAt } from "./review-graph.js";
import { token } from "./stage.js";
import { counted, SIDES, sideName, unit } from "./words.js";

export class Review {
  #graph = byId("review-graph", SVGSVGElement);
  #depth = byId("review-depth", HTMLSelectElement);
  #note = byId("review-note");
  #job = new Job((message) => this.#note.replaceChildren(message));
  #redraw = fitted(this.#graph, (width, height) => reviewGraph(this.#study, width, height));
  /** @type {Study | undefined} */
  #study;
  /** @type {Step | undefined} The end of the line that the search is for. */
  #end;
  #onJudged;
  #worstButton;

  /**
   * @param {(step: Step) => void} goTo
   * @param {() => void} onJudged
   */
  constructor(goTo, onJudged) {
    this.#onJudged = onJudged;
    this.#worstButton = button("review-worst", () => {
      const mistakes = this.#mistakes();
      // Each further press goes on to the next worst.
      const place = this.#study ? mistakes.indexOf(this.#study.current) : -1;
      const worst = mistakes[place + 1] ?? mistakes[0];
      if (worst) goTo(worst);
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
      for (const step of this.#study?.root.descendants() ?? []) step.judgement = undefined;
      this.stop();
      if (this.#study) this.show(this.#study);
    });
  }

  /** @param {Study} study */
  show(study) {
    this.#study = study;
    if (!["othello", "go"].includes(study.name)) return this.stop();
    if (study.current.end() !== this.#end) this.#judge(study);
    this.#refresh(study);
  }

  stop() {
    this.#job.stop();
    this.#end = undefined;
  }

  clear() {
    this.stop();
    this.#study = undefined;
    this.#note.textContent = "";
    byId("review-totals").replaceChildren();
    this.#redraw();
  }

  /** The moves of the line that lost something, the worst first. */
  #mistakes() {
    const loss = (/** @type {Step} */ step) => step.judgement?.loss ?? 0;
    const steps = this.#study?.line().filter((step) => loss(step) > 0) ?? [];
    return steps.sort((a, b) => loss(b) - loss(a));
  }

  /** @param {Study} study */
  #judge(study) {
    const line = study.line();
    const unjudged = () => line.filter((step) => step.parent && !step.judgement);
    this.#end = line.at(-1);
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
      if (step) step.judgement = judgement;
      this.#refresh(study);
      this.#onJudged();
    }
  }

  /** @param {Study} study */
  #refresh(study) {
    const line = study.line();
    const judgements = line.flatMap(({ judgement }) => judgement ?? []);
    const isBusy = judgements.length < line.length - 1;
    const idle = line.length > 1 ? "" : "Make some moves, or paste a game.";
    this.#note.textContent =
      numberedVerdict(study.name, study.current) || (isBusy ? "Reviewing…" : idle);
    set(this.#worstButton, { "aria-disabled": this.#mistakes().length === 0 });
    byId("review-totals").replaceChildren(
      ...SIDES.map((side) => total(study.name, judgements, side)),
    );
    set(this.#graph, { "aria-busy": isBusy });
    this.#redraw();
  }
}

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
