// One of a match's games, to step through.

/** @import { EndedBy, Entry, NamedGame, Overview, RecordedResult } from "#types" */
/** @import { Step } from "./tree.js" */
import * as api from "./api.js";
import { button, byId } from "./dom.js";
import { Job } from "./job.js";
import { MoveList } from "./move-list.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { Study } from "./study.js";
import { byMargin, result, situation } from "./words.js";

export class Replay {
  #stage = new Stage(byId("replay-stage"));
  #job = new Job(this.#stage.complain);
  #moves = new MoveList(byId("replay-moves"), (step) => this.#goTo(step));
  #stepper = new Stepper(byId("replay-stepper"), (by) => this.#goTo(this.#study?.stepBy(by)));
  /** @type {Study | undefined} */
  #study;
  #outcome = "";
  /** @type {string[] | undefined} The stones that the referee took off. */
  #dead;
  #names = { black: "", white: "" };

  /** @param {(record: NamedGame, ply: number) => void} analyse */
  constructor(analyse) {
    button("replay-analyse", () => {
      const study = this.#study;
      if (study) analyse(study.record(study.root.end()), study.current.number);
    });
  }

  /**
   * @param {Overview} match
   * @param {Entry} logged
   * @param {Map<string, string>} shortNames
   */
  show({ game: name, rules }, logged, shortNames) {
    const { black, white, start, moves, ending } = logged;
    const details = { event: `Game ${logged.game} of a match`, date: "", result: resultOf(logged) };
    const record = { game: { name, rules, start, moves }, black, white, details };
    this.#study = new Study({ record });
    this.#moves.clear();
    const [shortBlack = black, shortWhite = white] = [black, white].map((it) => shortNames.get(it));
    this.#names = { black: shortBlack, white: shortWhite };
    this.#outcome = outcome(name, { ...logged, ...this.#names });
    this.#dead = logged.scoring?.dead;
    const words = byId("replay-words");
    byId("replay-failure").hidden = ending?.kind !== "forfeit";
    byId("replay-reason").textContent = this.#outcome;
    words.textContent = ending?.kind === "forfeit" ? ending.stderr.trimEnd() : "";
    words.scrollTop = words.scrollHeight;
    this.#goTo(this.#study.current);
  }

  clear() {
    this.#job.stop();
    this.#study = undefined;
    this.#stage.clear();
    this.#moves.clear();
    this.#stepper.show(0, 0);
    byId("replay-failure").hidden = true;
  }

  /** @param {Step | undefined} step */
  #goTo(step) {
    const study = this.#study;
    if (!study || !step) return;
    study.current = step;
    this.#stage.expect();
    this.#job.start(async (signal) => {
      const record = study.record();
      const position = await api.position(record.game, signal, { dead: this.#dead });
      this.#stage.show({ ...record, ...this.#names }, position);
      if (step === step.end()) this.#stage.say(this.#outcome, "result");
      else this.#stage.say(situation(record, position));
      this.#stepper.show(step.number, step.end().number);
      this.#moves.show(record.game, step, position.mover);
    });
  }
}

/** @type {(logged: Entry) => RecordedResult} */
export function resultOf({ margin, ending }) {
  /** @type {Record<string, EndedBy>} */
  const endings = {
    resignation: "resignation",
    adjudication: "adjudication",
    forfeit: "forfeit",
    solved: "agreement",
  };
  return byMargin(margin, endings[ending?.kind ?? ""]);
}

/**
 * @param {string} game
 * @param {Entry} logged
 */
function outcome(game, logged) {
  const { ending, margin } = logged;
  const counted = result(game, byMargin(margin), (side) => `${logged[side]} wins`);
  if (!ending) return counted;
  if (ending.kind === "solved") return `Solved: ${counted}`;
  if (ending.kind === "adjudication") return `${logged[ending.side]} loses by adjudication.`;
  if (ending.kind === "move_limit") return "Drawn at the move limit.";
  const how = ending.kind === "forfeit" ? `forfeits: ${ending.reason}` : "resigns";
  return `${logged[ending.side]} ${how}.`;
}
