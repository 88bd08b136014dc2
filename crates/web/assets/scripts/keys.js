// The page's keys, and how fields give them back.

import { isTyping } from "./dom.js";

/** A closed menu would change its choice on these too, but it has the up and down arrows for that. */
const STEPPING_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];

let isUsingKeys = false;

/**
 * Gives keys a meaning for as long as `element` is in a view that is shown.
 * @param {HTMLElement} element
 * @param {Record<string, () => void>} actions
 */
export function onKeys(element, actions) {
  document.addEventListener("keydown", (event) => {
    const isChord = event.altKey || event.ctrlKey || event.metaKey;
    const action = actions[event.key];
    if (!action || isTaken(event) || isChord || element.closest("[hidden]")) return;
    event.preventDefault();
    action();
  });
}

/** @param {KeyboardEvent} event */
function isTaken(event) {
  const isRadio = event.target instanceof HTMLElement && event.target.matches("[type=radio]");
  return event.defaultPrevented || isRadio || (isTyping(event) && !isSteppingOnMenu(event));
}

/** @type {(event: KeyboardEvent) => boolean} */
const isSteppingOnMenu = ({ target, key }) =>
  target instanceof HTMLSelectElement && !target.closest("dialog") && STEPPING_KEYS.includes(key);

/** @type {(target: EventTarget | null, selector: string) => void} */
function release(target, selector) {
  if (target instanceof HTMLElement && target.matches(`main :is(${selector})`)) target.blur();
}

addEventListener("pointerdown", () => {
  isUsingKeys = false;
});
addEventListener("keydown", (event) => {
  isUsingKeys = true;
  if (isSteppingOnMenu(event)) event.preventDefault();
});
// A field that has been filled in is done with, but someone who chooses by key keeps their place.
addEventListener("keyup", ({ key, target }) => key === "Enter" && release(target, "input:valid"));
addEventListener("change", ({ target }) => isUsingKeys || release(target, "select, input"));
