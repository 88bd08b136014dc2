// The library as a list to open things from, and to remove them.

/** @import { NamedGame } from "#types" */
/** @import { Row } from "./game-list.js" */
/** @import { Item, Kind } from "./library.js" */
import { refreshList, showList } from "./game-list.js";
import { title } from "./info.js";
import { items, put, remove } from "./library.js";
import { offerRestore } from "./notice.js";
import { recordOf } from "./played-game.js";
import { counted, moveCount, players } from "./words.js";

/** @typedef {{ reopen(game: string, id: string): void, catchUp(): void }} Holder */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {Record<Kind, Holder>} views */
export function showLibrary(views) {
  /**
   * @template {Kind} K
   * @param {K} kind
   * @param {Item<K>} item
   * @param {NamedGame} record
   * @param {string[][]} lines
   * @returns {Row & { changed: number }}
   */
  const row = (kind, item, record, lines) => {
    const { name } = record.game;
    const facts = [
      title(name),
      counted(moveCount(name, lines[0] ?? []), "move"),
      lines.length > 1 && counted(lines.length - 1, "side line"),
      kind === "study" && record.details?.event,
      WHEN.format(item.changed),
    ];
    return {
      record,
      changed: item.changed,
      label: kind === "game" ? "Game" : "Study",
      facts: facts.filter(Boolean).join(" · "),
      open: () => views[kind].reopen(name, item.id),
      remove() {
        remove(kind, item.id);
        views[kind].catchUp();
        refreshList();
        offerRestore(`Removed ${players(record)}.`, () => {
          put(kind, item);
          refreshList();
        });
      },
    };
  };
  showList("Library", () => {
    const games = items("game").map((it) => {
      return row("game", it, recordOf(it.content), [it.content.game.moves]);
    });
    const studies = items("study").map((it) => {
      return row("study", it, it.content.record, it.content.lines);
    });
    return [...games, ...studies].sort((a, b) => b.changed - a.changed);
  });
}
