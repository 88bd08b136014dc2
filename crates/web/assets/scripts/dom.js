// Making and finding elements. Text only ever becomes a text node, so none can turn into markup.

import { recall, remember } from "./storage.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(name: string) => SVGElement} One of the icons that `index.html` defines. */
export const icon = (name) => svg("svg", { class: "icon" }, svg("use", { href: `#icon-${name}` }));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  set(element, attributes);
  element.append(...children);
  return element;
}

/**
 * Sets attributes, and removes those that are false or have no value.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/**
 * The element that `index.html` has under this id.
 * @template {Element} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 * @returns {E}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {E} */ (/** @type {Element} */ (element));
}

/**
 * Wires up the button with this id.
 * @param {string} id
 * @param {() => void} action
 */
export function button(id, action) {
  const element = byId(id, HTMLButtonElement);
  // A button that is truly disabled would drop the focus, so these only say that they are.
  element.addEventListener("click", () => element.hasAttribute("aria-disabled") || action());
  return element;
}

/**
 * Wires up a button that stays pressed until it is pressed again.
 * @param {string} id
 * @param {() => void} onChange
 */
export function toggle(id, onChange) {
  const isOn = () => element.getAttribute("aria-pressed") === "true";
  const element = button(id, () => {
    set(element, { "aria-pressed": String(!isOn()) });
    onChange();
  });
  return { element, isOn };
}

/**
 * Wires up a button that opens a hidden field for files.
 * @param {string} id
 * @param {string} fieldId
 * @param {(files: File[]) => void} onChoice
 */
export function fileButton(id, fieldId, onChoice) {
  const field = byId(fieldId, HTMLInputElement);
  button(id, () => field.click());
  field.addEventListener("change", () => {
    onChoice([...(field.files ?? [])]);
    // Choosing the same files again would otherwise be no change.
    field.value = "";
  });
}

/**
 * Wires up radio buttons of which each shows the element that its value names.
 * @param {string} id
 * @param {() => void} onChange
 */
export function tabs(id, onChange) {
  const radios = [...byId(id).querySelectorAll("input")];
  const show = () => {
    for (const { value, checked } of radios) byId(value).hidden = !checked;
  };
  for (const radio of radios) radio.checked = radio.value === recall(`v2.${id}`, radios[0]?.value);
  byId(id).addEventListener("change", () => {
    remember(`v2.${id}`, radios.find(({ checked }) => checked)?.value);
    show();
    onChange();
  });
  show();
}

/**
 * Whether an event belongs to a field that is being filled in, or to a dialog.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const fields = "input:not([type=radio], [type=checkbox]), textarea, select, dialog[open]";
  return target instanceof Element && target.closest(fields) !== null;
}
