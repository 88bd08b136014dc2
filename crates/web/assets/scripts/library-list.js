// The library as a list to open things from, and to remove them.

/** @import { NamedGame } from "#types" */
/** @import { Row } from "./game-list.js" */
/** @import { Item, Kind } from "./library.js" */
import { refreshList, showList } from "./game-list.js";
import { boardName } from "./info.js";
import { items, putBack, remove } from "./library.js";
import { offerRestore } from "./notice.js";
import { recordOf } from "./played-game.js";
import { counted, moveCount, players } from "./words.js";

/**
 * @typedef {object} Holder
 * @property {string} itemId That of the item on its board.
 * @property {(game: string, id: string) => void} reopen
 * @property {(game: string, id: string) => void} takeBack Opens an item, unless that displaces another.
 * @property {() => void} catchUp
 */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {Record<Kind, Holder>} views */
export function showLibrary(views) {
  /**
   * @template {Kind} K
   * @param {K} kind
   * @param {Item<K>} item
   * @param {NamedGame} record
   * @param {string[][]} lines
   * @param {string} label
   * @returns {Row & { changed: number }}
   */
  const row = (kind, item, record, lines, label) => {
    const { name } = record.game;
    const facts = [
      boardName(record.game),
      counted(moveCount(name, lines[0] ?? []), "move"),
      lines.length > 1 && counted(lines.length - 1, "side line"),
      kind === "study" && record.details?.event,
      WHEN.format(item.changed),
    ];
    return {
      record,
      changed: item.changed,
      label,
      facts: facts.filter(Boolean).join(" · "),
      open: () => views[kind].reopen(name, item.id),
      remove() {
        const wasOpen = views[kind].itemId === item.id;
        // Another tab may have gone on with it since the list was made.
        const removed = remove(kind, item.id) ?? item;
        views[kind].catchUp();
        refreshList();
        offerRestore(`Removed ${players(record)}.`, () => {
          const id = putBack(kind, removed);
          if (wasOpen) views[kind].takeBack(name, id);
          refreshList();
        });
      },
    };
  };
  showList("Library", () => {
    const games = items("game").map((it) => {
      return row(
        "game",
        it,
        recordOf(it.content),
        [it.content.game.moves],
        it.content.exercise ? "Practice" : "Game",
      );
    });
    const studies = items("study").map((it) => {
      return row("study", it, it.content.record, it.content.lines, "Study");
    });
    return [...games, ...studies].sort((a, b) => b.changed - a.changed);
  });
}
