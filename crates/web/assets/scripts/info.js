// What the server offers. It is asked once, before any module that needs it runs.

/** @import { GameText, Info } from "#types" */
import * as api from "./api.js";
import { Job } from "./job.js";
import { tell } from "./notice.js";

/** @type {Info} */
export const INFO = await new Promise((resolve) => {
  new Job(tell).start(async () => resolve(await api.info()));
});

/** @param {string} name */
const about = (name) => INFO.games.find((game) => game.name === name);

/** @type {(name: string) => string} */
export const title = (name) => about(name)?.title ?? name;

/** @type {(name: string) => Record<string, string>} What a game that names no rules has. */
export const defaultRules = (name) => ({ ...about(name)?.rules });

/** @type {(name: string) => GameText} A new game, with the first preset of each menu. */
export function usualGame(name) {
  const menus = about(name)?.controls.filter((control) => control.kind === "presets") ?? [];
  const presets = menus.map((menu) => menu.presets[0]?.rules);
  return { name, rules: Object.assign(defaultRules(name), ...presets), moves: [] };
}
