// The bar at the foot of the page, which tells what was removed and puts it back.

import { button, byId, isTyping } from "./dom.js";

const SHOWN_MS = 12_000;

/** @type {{ text: string, restore: () => void }[]} The latest last. */
let removals = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

const bar = byId("notice");
const restoreButton = button("notice-restore", restoreLatest);

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (isUndo && !isTyping(event)) restoreLatest();
});

/**
 * @param {string} text
 * @param {boolean} canRestore
 */
export function tell(text, canRestore = false) {
  // While a dialog is open, nothing outside it can be pressed.
  (document.querySelector("dialog[open]") ?? document.body).append(bar);
  byId("notice-text").textContent = text;
  restoreButton.hidden = !canRestore;
  bar.hidden = text === "";
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_MS);
}

/**
 * Says that something was removed. Ctrl+Z restores it even after the bar has gone.
 * @param {string} text
 * @param {() => void} restore
 * @returns {() => void} Withdraws the offer.
 */
export function offerRestore(text, restore) {
  const removal = { text, restore };
  removals.push(removal);
  tell(text, true);
  return () => {
    if (removals.at(-1) === removal) hide();
    removals = removals.filter((other) => other !== removal);
  };
}

function restoreLatest() {
  removals.pop()?.restore();
  const earlier = removals.at(-1);
  if (earlier) tell(earlier.text, true);
  else hide();
}

function hide() {
  bar.hidden = true;
}

document.addEventListener("close", () => document.body.append(bar), { capture: true });
