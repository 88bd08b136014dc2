// A match's figures: its progress, its tables, and the graph of the first player's Elo.

/** @import { Checkpoint, Overview, Standing } from "#types" */
/** @import { Child } from "./dom.js" */
import { byId, html, set } from "./dom.js";
import { eloGraph } from "./elo-graph.js";
import { title } from "./info.js";
import { emptyNote, fitted } from "./plot.js";
import { counted, nameParts, percent, sentence, shortNames, signed } from "./words.js";

export class Standings {
  /** @type {Checkpoint[]} */
  #history = [];
  #redraw = fitted(byId("elo-graph", SVGSVGElement), (width, height) => {
    if (this.#history.length > 1) return eloGraph(this.#history, width, height);
    return [emptyNote("The graph begins once both sides have scored.", width, height / 2)];
  });

  /** @param {Overview | null} match */
  show(match) {
    byId("match-figures").hidden = !match;
    if (match) return this.#fill(match);
    byId("match-title").textContent = "No match yet";
    byId("match-facts").textContent = "It will show here as soon as it begins.";
    byId("match-state").hidden = true;
    byId("match-progress").hidden = true;
  }

  /** @param {Overview} match */
  #fill(match) {
    const { players, games, scheduled_games, finished, running } = match;
    const names = players.map(({ name }) => name);
    const short = shortNames(names);
    const isDuel = players.length === 2;
    const ranking = isDuel ? players : players.toSorted((a, b) => (b.elo ?? 0) - (a.elo ?? 0));
    const rules = Object.entries(match.rules).map((rule) => rule.join(" "));
    const played = scheduled_games === null ? "" : `${games.toLocaleString("en")} of `;
    const facts = [title(match.game), ...rules];
    facts.push(played + counted(scheduled_games ?? games, "game"));
    byId("match-title").textContent = isDuel ? names.join(" against ") : `${names.length} players`;
    byId("match-facts").textContent = facts.join(" · ");
    const state = finished ? "Finished" : running ? "In progress" : "Stopped";
    byId("match-state").textContent = !finished && running === null ? "Unfinished" : state;
    set(byId("match-state"), { hidden: false, "data-live": !finished && running });
    set(byId("match-progress"), {
      value: games,
      max: scheduled_games,
      hidden: finished || !played,
    });
    byId("match-results").replaceChildren(resultsTable(ranking));
    byId("match-cross").replaceChildren(crossTable(ranking, players, short));
    byId("match-cross").hidden = isDuel;
    byId("match-notes").replaceChildren(...notes(match).map((note) => html("p", {}, note)));
    byId("elo-title").textContent = eloTitle([...short.values()], match.history.at(-1));
    this.#history = match.history;
    this.#redraw();
  }
}

/** @type {(names: string[], now: Checkpoint | undefined) => string} */
function eloTitle([first, ...others], now) {
  const figure = now ? `: ${signed(now.elo)} ± ${now.elo_error.toFixed(0)}` : "";
  return `Elo of ${first} against ${others.length > 1 ? "its opponents" : others[0]}${figure}`;
}

/** @param {Overview} match */
function notes({ players, los, test, warning, finished }) {
  const base = players.length === 2 ? "the other player" : "the mean of all the players";
  const lines = [`Each Elo in the table is against ${base}.`];
  if (players.length === 2 && los !== null) {
    lines.push(`The likelihood that ${players[0]?.name} is the stronger is ${percent(los)}.`);
  }
  if (test) {
    const [lower, upper] = test.bounds.map((bound) => signed(bound, 2));
    const open = finished ? "It ended with no verdict" : "It has no verdict yet";
    const bound = test.verdict === "H1" ? upper : lower;
    const state = test.verdict
      ? `, past its bound of ${bound}. It accepts ${test.verdict}`
      : `, with bounds at ${lower} and ${upper}. ${open}`;
    lines.push(`SPRT of ${test.hypotheses} Elo: LLR ${signed(test.llr, 2)}${state}.`);
  }
  return warning ? [...lines, sentence(warning)] : lines;
}

/** @param {Standing[]} ranking */
function resultsTable(ranking) {
  const headings = [
    "Player",
    "Elo",
    "Score",
    "Won",
    "Drawn",
    "Lost",
    "Margin",
    "CPU s",
    "Forfeits",
  ];
  const rows = ranking.map((it) => {
    const error = html("small", {}, it.elo_error === null ? "" : ` ± ${it.elo_error.toFixed(0)}`);
    return [
      html("span", {}, ...nameParts(it.name).flatMap((part) => [part, html("wbr")])),
      html("strong", {}, signed(it.elo), error),
      percent(it.score),
      ...[it.wins, it.draws, it.losses].map((count) => count.toLocaleString("en")),
      signed(it.mean_margin, 1),
      it.cpu_seconds.toFixed(1),
      String(it.forfeits),
    ];
  });
  return table("Standings", headings, rows);
}

/**
 * @param {Standing[]} ranking
 * @param {Standing[]} players In the order that `against` has them.
 * @param {Map<string, string>} short
 */
function crossTable(ranking, players, short) {
  const rows = ranking.map(({ name, against }, rank) => [
    `${rank + 1}. ${short.get(name)}`,
    ...ranking.map((opponent) => against[players.indexOf(opponent)]?.join("–") ?? "·"),
  ]);
  const ranks = ranking.map((_, rank) => String(rank + 1));
  return table("Cross-table", ["Won–drawn–lost", ...ranks], rows);
}

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function table(label, headings, rows) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map(([name = "", ...cells]) => {
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...cells.map((it) => html("td", {}, it)),
    );
  });
  return html(
    "table",
    { "aria-label": label },
    html("thead", {}, head),
    html("tbody", {}, ...body),
  );
}
