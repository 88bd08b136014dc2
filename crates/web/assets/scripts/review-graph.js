// The graph of a review: Black's lead, over what each move lost.

/** @import { Judgement, Side } from "#types" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */
import { svg } from "./dom.js";
import { BLUNDER, MISTAKE, severity } from "./move-list.js";
import { emptyNote, GUTTER, gridLines, polyline, scale } from "./plot.js";
import { verdict } from "./words.js";

/** The height of the strip of losses, and the space around the graph. */
const [STRIP, PADDING] = [34, 8];

/** A short game is not stretched across the whole graph. */
const FEWEST_MOVES = 20;

/**
 * @param {Study | undefined} study
 * @param {number} width
 * @param {number} height
 */
export function reviewGraph(study, width, height) {
  const line = study?.line() ?? [];
  const judgements = line.flatMap(({ judgement }) => judgement ?? []);
  const leads = leadsOf(judgements);
  const most = Math.max(8, ...leads.map(({ lead }) => 8 * Math.ceil(Math.abs(lead) / 8)));
  const worst = Math.max(BLUNDER, ...judgements.map(({ loss }) => loss));
  const right = width - PADDING;
  const x = scale(0, span(line), GUTTER, right);
  const y = scale(-most, most, height - STRIP - 2 * PADDING, PADDING);
  const points = leads.map(({ number, lead }) => [x(number), y(lead)]);

  /** @param {Judgement} judgement */
  const bar = (judgement) => {
    const { number, side, loss } = judgement;
    const size = Math.max(1.5, (STRIP * loss) / worst);
    const thickness = 0.7 * (x(1) - x(0));
    const box = { x: x(number) - thickness / 2, y: height - 1 - size, width: thickness };
    const attributes = { class: `loss ${side}`, ...box, height: size, rx: 1 };
    return svg("rect", attributes, svg("title", {}, verdict(study?.name ?? "", judgement)));
  };

  /** @param {Judgement} judgement */
  const dot = (judgement) => {
    const lead = forBlack(judgement, judgement.value);
    return svg("circle", {
      class: "mistake",
      cx: x(judgement.number),
      cy: y(lead),
      r: judgement.turns ? 5.5 : 3,
    });
  };

  return [
    ...gridLines([-most, 0, most], y, right),
    ...(points.length > 0
      ? curve(points, y(0))
      : [emptyNote("No move has been judged.", width, y(most / 2))]),
    svg("text", { class: "tick", x: GUTTER - 7, y: height - 7 }, "lost"),
    svg("path", { class: "grid", d: `M${GUTTER} ${height - 0.5}H${right}` }),
    ...judgements.filter(({ loss }) => loss > 0).map(bar),
    svg("path", { class: "cursor", d: `M${x(study?.current.number ?? 0)} 0V${height}` }),
    ...judgements.filter((it) => severity(it) >= MISTAKE).map(dot),
  ];
}

/**
 * The step that is drawn nearest to `x`.
 * @param {Step[]} line
 * @param {number} x
 * @param {number} width
 */
export function stepAt(line, x, width) {
  const number = scale(GUTTER, width - PADDING, 0, span(line))(x);
  return line[Math.max(0, Math.round(number))] ?? line.at(-1);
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
