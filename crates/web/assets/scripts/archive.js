// The archive of games that the user has opened. With none, the server's own is used.

/** @import { Opened } from "#types" */
import * as api from "./api.js";
import { INFO } from "./info.js";
import { shelve, shelved } from "./shelf.js";

let files = shelved("archive");
/** @type {Opened | undefined} */
let opened;

/** How many games there are, as far as is known. */
export const archiveSize = () => opened?.games ?? INFO.archive_games;

export const archiveFiles = () => files;

export const isOwnArchive = () => opened !== undefined;

/**
 * Replaces the archive, unless the files are refused. No files close it.
 * @param {File[]} chosen
 * @param {AbortSignal} signal
 */
export async function openArchive(chosen, signal) {
  opened = chosen.length > 0 ? await api.archive(chosen, signal) : undefined;
  files = Promise.resolve(chosen);
  await shelve("archive", chosen);
  return opened?.problems ?? [];
}

/**
 * Asks a question about the archive, which is sent first if the server does not have it.
 * @template T
 * @param {(id: string | undefined) => Promise<T>} ask
 * @param {AbortSignal} signal
 */
export async function withArchive(ask, signal) {
  const own = await files;
  if (own.length === 0) return ask(undefined);
  try {
    if (opened) return await ask(opened.id);
  } catch (error) {
    if (!api.isRefusal(error, "not_found")) throw error;
  }
  opened = await api.archive(own, signal);
  return ask(opened.id);
}
