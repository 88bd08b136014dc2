// Choosing the game, and those of its rules that the server has a control for.

/** @import { Control, GameText } from "#types" */
import { html } from "./dom.js";
import { defaultRules, INFO, sizeName } from "./info.js";

/** @typedef {{ input: HTMLSelectElement | HTMLInputElement, show(value: string): void }} Field */

export class Picker {
  #radios;
  /** @type {{ game: string, element: HTMLElement, fields: Map<string, Field> }[]} */
  #forms = [];
  /** @type {Record<string, string>} */
  #rules = {};
  #keepsNumbers = false;
  #problem = html("p", { class: "problem", role: "alert" });

  /**
   * @param {HTMLElement} element
   * @param {(name: string) => void} onGame
   * @param {(rules: Record<string, string>, isSameBoard: boolean) => void} onRules
   */
  constructor(element, onGame, onRules) {
    const games = INFO.games.filter(({ name }) => name in INFO.levels);
    const choices = games.map(({ name, title }) => {
      const radio = html("input", { type: "radio", name: element.id, value: name });
      radio.addEventListener("change", () => onGame(name));
      return { radio, label: html("label", {}, radio, title) };
    });
    this.#radios = choices.map(({ radio }) => radio);
    const group = { class: "segments", role: "radiogroup", "aria-label": "Game" };
    element.append(html("div", group, ...choices.map(({ label }) => label)));
    for (const { name, controls } of games) {
      if (controls.length > 0) element.append(this.#addForm(name, controls, onRules));
    }
    element.append(this.#problem);
  }

  /**
   * @param {GameText} game
   * @param {boolean} keepsNumbers Whether its komi is a fact, which no preset may replace.
   */
  show(game, keepsNumbers = false) {
    this.#keepsNumbers = keepsNumbers;
    this.#rules = { ...defaultRules(game.name), ...game.rules };
    this.#problem.textContent = "";
    for (const radio of this.#radios) radio.checked = radio.value === game.name;
    for (const form of this.#forms) {
      form.element.hidden = form.game !== game.name;
      if (form.element.hidden) continue;
      for (const [rule, field] of form.fields) field.show(this.#rules[rule] ?? "");
    }
  }

  /** @param {string} message Why the last choice was not taken. */
  complain = (message) => this.#problem.replaceChildren(message);

  /**
   * @param {string} game
   * @param {Control[]} controls
   * @param {(rules: Record<string, string>, isSameBoard: boolean) => void} onRules
   */
  #addForm(game, controls, onRules) {
    const element = html("div", { class: "fields" });
    /** @type {Map<string, Field>} */
    const fields = new Map();
    for (const control of controls) {
      const field = fieldFor(control);
      const { input } = field;
      input.addEventListener("input", () => {
        this.#problem.textContent = input.checkValidity() ? "" : expectation(control);
      });
      input.addEventListener("change", () => {
        if (!input.checkValidity()) return;
        const rules = { ...this.#rules, ...rulesSetBy(control, input.value) };
        for (const { kind, rule } of this.#keepsNumbers ? controls : []) {
          if (kind === "number" && rule !== control.rule) rules[rule] = this.#rules[rule] ?? "";
        }
        onRules(rules, control.kind !== "board");
      });
      element.append(html("label", {}, control.label, field.input));
      fields.set(control.rule, field);
    }
    this.#forms.push({ game, element, fields });
    return element;
  }
}

/** @type {(control: Control) => string} */
const expectation = (control) =>
  control.kind === "number"
    ? `${control.label} is from ${control.min} to ${control.max}, in steps of ${control.step}.`
    : "";

/** @type {(control: Control) => Field} */
function fieldFor(control) {
  if (control.kind === "presets") return presetMenu(control);
  return control.kind === "board" ? boardMenu(control) : numberField(control);
}

/** @type {(control: Control, value: string) => Record<string, string>} */
function rulesSetBy(control, value) {
  const presets = control.kind === "presets" ? control.presets : [];
  const preset = presets.find(({ rules }) => rules[control.rule] === value);
  return preset?.rules ?? { [control.rule]: value };
}

/** @type {(control: Control & { kind: "presets" }) => Field} */
function presetMenu({ rule, presets }) {
  const options = presets.map(({ title, rules }) => html("option", { value: rules[rule] }, title));
  return plainField(html("select", {}, ...options));
}

/** @type {(control: Control & { kind: "board" }) => Field} */
function boardMenu({ sizes }) {
  const input = html("select");
  /** @param {string} size */
  const show = (size) => {
    const chosen = size.replace(/^(\d+)x\1$/, "$1");
    const options = [...new Set([...sizes, chosen])].map((value) => {
      return html("option", { value, selected: value === chosen }, sizeName(value));
    });
    input.replaceChildren(...options);
  };
  return { input, show };
}

/** @type {(control: Control & { kind: "number" }) => Field} */
function numberField({ min, max, step }) {
  return plainField(html("input", { type: "number", min, max, step, required: true }));
}

/** @type {(input: Field["input"]) => Field} */
function plainField(input) {
  return {
    input,
    show(value) {
      input.value = value;
    },
  };
}
