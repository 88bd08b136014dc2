// Brings what earlier releases stored up to date. Version 1 had one game and one study of each
// kind, whose keys stay, for the release that wrote them.

/** @import { GameText, NamedGame } from "#types" */
/** @import { Contents, Kind } from "./library.js" */
/** @import { PlayedGame } from "./played-game.js" */
import { Desk, items, put } from "./library.js";
import { isBlank } from "./played-game.js";
import { keysAfter, recall, remember } from "./storage.js";
import { rememberPlace } from "./study.js";

/** @typedef {{ record: NamedGame, lines: string[][] }} OldStudy Its moves lead to the place shown. */

export function migrate() {
  migrateView("play", "game", (/** @type {PlayedGame} */ played) => {
    const { game, you, player } = played;
    remember(`v2.settings.play.${game.name}`, { rules: game.rules, you, player });
    return isBlank(played) ? undefined : played;
  });
  migrateView("analysis", "study", (/** @type {OldStudy} */ { record, lines }) => {
    const main = lines[0] ?? record.game.moves;
    const isRecorded = Boolean(record.black || record.white);
    rememberPlace(record.game.name, record.game.moves);
    remember(`v2.settings.analysis.${record.game.name}`, record.game.rules);
    if (main.length === 0 && !record.game.start) return undefined;
    return {
      record: { ...record, game: { ...record.game, moves: isRecorded ? main : [] } },
      rules: record.game.rules,
      lines: [main, ...lines.slice(1)],
    };
  });
  nameRuleSets();
  keepLevels();
}

/** Go's levels, as they were written while `engine` had no network. */
const PLAYOUT_LEVELS = /^engine:(playouts=(100|1500|15000)|time=4)$/;

/** It is done once, since a person may now choose the same words for the network. */
function keepLevels() {
  if (recall("v2.migrated.levels", false)) return;
  const kept = (/** @type {string} */ player) => player.replace(PLAYOUT_LEVELS, "$&,net=none");
  for (const item of items("game").filter(({ content }) => content.game.name === "go")) {
    put("game", { ...item, content: { ...item.content, player: kept(item.content.player) } });
  }
  const settings = recall("v2.settings.play.go", { player: "" });
  if (settings.player)
    remember("v2.settings.play.go", { ...settings, player: kept(settings.player) });
  remember("v2.migrated.levels", true);
}

/** Go that was stored with no rule set was played under these rules. Today each game names its own. */
const UNNAMED_RULES = { rules: "tromp-taylor", suicide: "forbidden" };

function nameRuleSets() {
  /** @type {(game: Pick<GameText, "name" | "rules">) => boolean} Says whether it changed them. */
  const complete = ({ name, rules }) => {
    if (name !== "go" || rules.rules) return false;
    Object.assign(rules, { ...UNNAMED_RULES, ...rules });
    return true;
  };
  for (const item of items("game")) {
    if (complete(item.content.game)) put("game", item);
  }
  for (const item of items("study")) {
    const { game } = item.content.record;
    const games = [game, { ...game, rules: item.content.rules ?? game.rules }];
    if (games.map(complete).includes(true)) put("study", item);
  }
  const rules = recall("v2.settings.analysis.go", /** @type {GameText["rules"] | null} */ (null));
  if (rules && complete({ name: "go", rules })) remember("v2.settings.analysis.go", rules);
}

/**
 * @template {Kind} K
 * @template Old
 * @param {string} view
 * @param {K} kind
 * @param {(old: Old) => Contents[K] | undefined} convert It gives nothing for an empty board.
 */
function migrateView(view, kind, convert) {
  const last = recall(`v1.${view}`, "othello");
  // The game that was open is opened last.
  const games = keysAfter(`v1.${view}.`).sort((a, b) => Number(a === last) - Number(b === last));
  for (const game of games) {
    const old = recall(`v1.${view}.${game}`, /** @type {Old | null} */ (null));
    const done = `v2.migrated.${view}.${game}`;
    if (old === null || recall(done, "") === JSON.stringify(old)) continue;
    const desk = new Desk(kind);
    desk.begin(game);
    const content = convert(old);
    if (content) desk.save(content);
    if (!content || desk.isSaved) remember(done, JSON.stringify(old));
  }
}
