// The buttons and keys that step through a game.

import { html, icon, set } from "./dom.js";
import { onKeys } from "./keys.js";

const STEPS = [
  { key: "Home", by: -Infinity, picture: "first", label: "Start" },
  { key: "ArrowLeft", by: -1, picture: "back", label: "Back" },
  { key: "ArrowRight", by: 1, picture: "forward", label: "Forward" },
  { key: "End", by: Infinity, picture: "last", label: "End" },
];

export class Stepper {
  #buttons;

  /**
   * @param {HTMLElement} element
   * @param {(by: number) => void} step Moves on or back, as far as there are moves.
   */
  constructor(element, step) {
    this.#buttons = STEPS.map(({ key, by, picture, label }) => {
      const attributes = { "aria-label": label, title: label, "aria-keyshortcuts": key };
      const button = html("button", { type: "button", ...attributes }, icon(picture));
      button.addEventListener("click", () => step(by));
      return { button, by };
    });
    element.append(...this.#buttons.map(({ button }) => button));
    onKeys(element, Object.fromEntries(STEPS.map(({ key, by }) => [key, () => step(by)])));
  }

  /**
   * @param {number} at
   * @param {number} length
   */
  show(at, length) {
    for (const { button, by } of this.#buttons) {
      set(button, { "aria-disabled": at === (by < 0 ? 0 : length) });
    }
  }
}
