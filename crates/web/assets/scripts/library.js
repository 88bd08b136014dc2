// The games and studies that the browser keeps. Each has a key of its own, so none replaces another.

/** @import { PlayedGame } from "./played-game.js" */
/** @import { StoredStudy } from "./study.js" */
import { tell } from "./notice.js";
import { keysAfter, recall, recallHere, remember, rememberHere } from "./storage.js";

/** @typedef {{ game: PlayedGame, study: StoredStudy }} Contents */
/** @typedef {keyof Contents} Kind */

/**
 * @template {Kind} K
 * @typedef {{ id: string, changed: number, content: Contents[K] }} Item
 */

/** @type {(kind: Kind, id?: string) => string} */
const key = (kind, id = "") => `v2.${kind}.${id}`;

const freshId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

/** @type {<K extends Kind>(kind: K, id: string) => Item<K> | undefined} */
const find = (kind, id) => recall(key(kind, id), undefined);

/**
 * The latest first.
 * @template {Kind} K
 * @param {K} kind
 */
export function items(kind) {
  const found = keysAfter(key(kind)).flatMap((id) => find(kind, id) ?? []);
  return found.filter(({ content }) => content).sort((a, b) => b.changed - a.changed);
}

/**
 * @template {Kind} K
 * @param {K} kind
 * @param {Item<K>} item
 */
export function put(kind, item) {
  const isKept = remember(key(kind, item.id), item);
  if (!isKept) tell("The browser is full or keeps nothing, so this lasts only as long as the tab.");
  return isKept;
}

/** @type {<K extends Kind>(kind: K, id: string) => Item<K> | undefined} Gives what was there. */
export function remove(kind, id) {
  const item = find(kind, id);
  remember(key(kind, id), null);
  return item;
}

/**
 * Puts back an item that was removed, beside whatever another tab has since saved in its place.
 * @template {Kind} K
 * @param {K} kind
 * @param {Item<K>} item
 * @returns {string} Its id.
 */
export function putBack(kind, item) {
  const id = find(kind, item.id) ? freshId() : item.id;
  put(kind, { ...item, id });
  return id;
}

/**
 * The item that a view has open. It remembers one for each game, so that looking at another
 * game loses nothing.
 * @template {Kind} K
 */
export class Desk {
  #kind;
  #id = freshId();
  /** @type {string | undefined} What the library had under that id when this tab last looked. */
  #seen;

  /** @param {K} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  /** The game that was last open. */
  get game() {
    return recallHere(`v2.open.${this.#kind}`, "othello");
  }

  get id() {
    return this.#id;
  }

  get isSaved() {
    return this.#seen !== undefined;
  }

  /** Whether the item has been changed in another tab, or removed. */
  get isStale() {
    return this.#stored() !== this.#seen;
  }

  /**
   * Opens an item of a game, by default the last one, and gives its content if it is there.
   * @param {string} game
   */
  open(game, id = recallHere(`v2.open.${this.#kind}.${game}`, freshId())) {
    // The id of an item that is gone is not used again, since it may be restored.
    this.#id = find(this.#kind, id) ? id : freshId();
    this.#seen = this.#stored();
    rememberHere(`v2.open.${this.#kind}`, game);
    rememberHere(`v2.open.${this.#kind}.${game}`, this.#id);
    return find(this.#kind, id)?.content;
  }

  /**
   * Leaves the open item as it is, and saves to a new one from now on.
   * @param {string} game
   */
  begin(game) {
    this.open(game, freshId());
  }

  /** @param {Contents[K]} content */
  save(content) {
    const text = JSON.stringify(content);
    if (text === this.#seen) return;
    if (this.isStale && ![text, undefined].includes(this.#stored())) {
      this.begin(this.game);
      tell("Another tab has changed this. The library has both.");
    }
    if (put(this.#kind, { id: this.#id, changed: Date.now(), content })) this.#seen = text;
  }

  #stored() {
    return JSON.stringify(find(this.#kind, this.#id)?.content);
  }
}
