// What the server offers. It is asked once, before any module that needs it runs.

/** @import { GameText, Info } from "#types" */
import * as api from "./api.js";
import { Job } from "./job.js";
import { tell } from "./notice.js";

/** @type {Info} */
export const INFO = await new Promise((resolve) => {
  new Job(tell).start(async (signal) => resolve(await api.info(signal)));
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

/** @type {(size: string) => string} */
export const sizeName = (size) =>
  (size.includes("x") ? size : `${size}x${size}`).replaceAll("x", " × ");

/** @type {(game: GameText) => string} The game, and its board if there is a choice. */
export function boardName({ name, rules }) {
  const rule = about(name)?.controls.find(({ kind }) => kind === "board")?.rule;
  const size = rule && { ...defaultRules(name), ...rules }[rule];
  return size ? `${title(name)} ${sizeName(size)}` : title(name);
}

/** @type {(game: GameText) => string[]} What its other controls are set to. */
export function ruleNames(game) {
  const rules = { ...defaultRules(game.name), ...game.rules };
  return (about(game.name)?.controls ?? []).flatMap((control) => {
    const value = rules[control.rule];
    if (control.kind === "number") return `${control.label.toLowerCase()} ${value}`;
    if (control.kind === "board") return [];
    return `${control.presets.find((it) => it.rules[control.rule] === value)?.title} rules`;
  });
}
