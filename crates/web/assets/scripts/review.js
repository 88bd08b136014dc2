// The review of a game of Othello or Go: a graph of Black's lead, over what each move lost.

/** @import { Judgement, Side } from "#types" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */
import * as api from "./api.js";
import { button, byId, html, set, svg } from "./dom.js";
import { Job } from "./job.js";
import { BLUNDER, MISTAKE, numberedVerdict } from "./move-list.js";
import { fitted, GUTTER, gridLines, polyline, scale } from "./plot.js";
import { token } from "./stage.js";
import { counted, SIDES, sideName, unit, verdict } from "./words.js";

/** The height of the strip of losses, and the space around the graph. */
const [STRIP, PADDING] = [34, 8];

/** A short game is not stretched across the whole graph. */
const FEWEST_MOVES = 20;

export class Review {
  #graph = byId("review-graph", SVGSVGElement);
  #depth = byId("review-depth", HTMLSelectElement);
  #note = byId("review-note");
  #job = new Job((message) => this.#note.replaceChildren(message));
  #redraw = fitted(this.#graph, (width, height) => this.#draw(width, height));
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
      const line = this.#study?.line() ?? [];
      const { left, width } = this.#graph.getBoundingClientRect();
      const number = scale(GUTTER, width - PADDING, 0, span(line))(event.clientX - left);
      const step = line[Math.max(0, Math.round(number))] ?? line.at(-1);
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

  /**
   * @param {number} width
   * @param {number} height
   */
  #draw(width, height) {
    const line = this.#study?.line() ?? [];
    const judgements = line.flatMap(({ judgement }) => judgement ?? []);
    const leads = leadsOf(judgements);
    const most = Math.max(8, ...leads.map(({ lead }) => 8 * Math.ceil(Math.abs(lead) / 8)));
    const [right, floor] = [width - PADDING, height - STRIP - 2 * PADDING];
    const x = scale(0, span(line), GUTTER, right);
    const y = scale(-most, most, floor, PADDING);
    const points = leads.map(({ number, lead }) => [x(number), y(lead)]);
    const worst = Math.max(BLUNDER, ...judgements.map(({ loss }) => loss));
    const bar = (/** @type {Judgement} */ judgement) => {
      const { number, side, loss } = judgement;
      const [size, thickness] = [Math.max(1.5, (STRIP * loss) / worst), 0.7 * (x(1) - x(0))];
      const box = { x: x(number) - thickness / 2, y: height - 1 - size, width: thickness };
      const attributes = { class: `loss ${side}`, ...box, height: size, rx: 1 };
      return svg("rect", attributes, svg("title", {}, verdict(this.#study?.name ?? "", judgement)));
    };
    const mistakes = judgements
      .filter(({ loss }) => loss >= MISTAKE)
      .map((it) => {
        return svg("circle", {
          class: "mistake",
          cx: x(it.number),
          cy: y(forBlack(it, it.value)),
          r: 3,
        });
      });
    return [
      ...gridLines([-most, 0, most], y, right),
      ...(points.length > 0 ? curve(points, y(0)) : []),
      svg("text", { class: "tick", x: GUTTER - 7, y: height - 7 }, "lost"),
      svg("path", { class: "grid", d: `M${GUTTER} ${height - 0.5}H${right}` }),
      ...judgements.filter(({ loss }) => loss > 0).map(bar),
      svg("path", { class: "cursor", d: `M${x(this.#study?.current.number ?? 0)} 0V${height}` }),
      ...mistakes,
    ];
  }
}

/**
 * In Go, four more plies stand for four times the playouts. A larger board has longer playouts
 * and more moves, so it gets fewer of them, to keep within the server's time.
 * @param {Study} study
 * @param {number} depth
 * @returns {api.Effort}
 */
function effortFor(study, depth) {
  if (study.name !== "go") return { depth };
  const points = Math.max(81, study.current.position?.cells.length ?? 0);
  return { playouts: Math.ceil(50 * 2 ** (depth / 2) * (81 / points) ** 2) };
}

/** @type {(line: Step[]) => number} */
const span = (line) => Math.max(FEWEST_MOVES, line.length - 1);

/** @type {(judgement: Judgement, value: number) => number} */
const forBlack = ({ side }, value) => (side === "black" ? value : -value);

/**
 * Black's lead before the first move that has been judged, and after each.
 * @param {Judgement[]} judgements
 */
function leadsOf(judgements) {
  const before = judgements.slice(0, 1).map((it) => {
    return { number: it.number - 1, lead: forBlack(it, it.value + it.loss) };
  });
  return [
    ...before,
    ...judgements.map((it) => ({ number: it.number, lead: forBlack(it, it.value) })),
  ];
}

/**
 * The line of the lead, with the area above zero in Black's colour and that below in White's.
 * @param {number[][]} points
 * @param {number} zero
 */
function curve(points, zero) {
  const d = `${polyline(points)}V${zero}H${points[0]?.[0]}Z`;
  /** @type {(side: Side, y: number) => SVGElement} A nested `svg` clips what it holds. */
  const half = (side, y) => {
    const box = { y, width: 1e4, height: zero, viewBox: `0 ${y} 10000 ${zero}` };
    return svg("svg", box, svg("path", { class: `area ${side}`, d }));
  };
  return [
    half("black", 0),
    half("white", zero),
    svg("path", { class: "lead", d: polyline(points) }),
  ];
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
