// What outlasts a reload. Each key begins with the version of what is stored under it.

const PREFIX = "plywood.";

/**
 * @template T
 * @param {string} key
 * @param {T} usual
 * @param {"localStorage" | "sessionStorage"} store
 * @returns {T}
 */
export function recall(key, usual, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/**
 * Stores a value, or removes it if it is null. A browser may be full, or keep nothing at all.
 * @param {string} key
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} store
 * @returns {boolean} Whether it did.
 */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(PREFIX + key);
    else window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {<T>(key: string, usual: T) => T} What this tab has, or else what the last one had. */
export const recallHere = (key, usual) => recall(key, recall(key, usual), "sessionStorage");

/**
 * @param {string} key
 * @param {unknown} value
 */
export function rememberHere(key, value) {
  remember(key, value);
  remember(key, value, "sessionStorage");
}

/**
 * What follows `start` in each key that begins with it.
 * @param {string} start
 */
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length + start.length));
  } catch {
    return [];
  }
}
