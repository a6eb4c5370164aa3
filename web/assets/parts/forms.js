// Labelled controls.

import { deployment } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { recallDraft, rememberDraft } from "../storage.js";

const TYPING_PAUSE_MS = 300;

let fields = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id = `field-${++fields}`;
  return h("div", "field", h("label", { for: control.id }, label), control);
}

/**
 * @template {string} Value
 * @param {[Value, string][]} choices Each value, and what it is called.
 * @param {string} chosen
 * @param {(value: Value) => unknown} [onChange]
 */
export function dropdown(choices, chosen, onChange) {
  const options = choices.map(([value, name]) => h("option", { value, selected: value === chosen }, name));
  const select = h("select", "", options);
  select.addEventListener("change", () => onChange?.(choices[select.selectedIndex][0]));
  return select;
}

/**
 * A row of buttons, of which one is pressed.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function tabs(label, choices, chosen, onChange) {
  const buttons = choices.map(([value, name]) => {
    const tab = button(name, () => {
      for (const other of buttons) other.ariaPressed = String(other === tab);
      onChange(value);
    });
    tab.ariaPressed = String(value === chosen);
    return tab;
  });
  return h("div", { class: "tabs", role: "group", "aria-label": label }, buttons);
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Record<string, import("../lib/dom.js").Attribute>} [attributes]
 */
export function button(text, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

/**
 * A field for an amount of tokens, which `parseTokens` reads.
 * @param {string} label
 * @param {string} value
 */
export function amountField(label, value = "") {
  const input = h("input", { inputmode: "decimal", autocomplete: "off", required: true, value });
  return { input, field: field(`${label} (${deployment().token.symbol})`, input) };
}

/** @param {string} placeholder */
export function addressInput(placeholder = "0x… or 5…") {
  return h("input", { placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
}

/**
 * Calls `show` now, at each keystroke, and again when the typing pauses, which is the time for slow work.
 * @param {HTMLElement} controls A control, or something that holds several.
 * @param {(paused: boolean) => void} show
 */
export function onTyping(controls, show) {
  /** @type {number | undefined} */
  let timer;
  controls.addEventListener("input", () => {
    show(false);
    clearTimeout(timer);
    timer = setTimeout(() => show(true), TYPING_PAUSE_MS);
  });
  show(true);
}

/**
 * Gives controls what was last typed in them, as before a reload. Call it once they have their listeners.
 * @param {string} formName
 * @param {Record<string, HTMLInputElement | HTMLSelectElement>} controls
 * @returns {() => void} Forgets it all, so that the next offer does not start with this one's stake.
 */
export function keepTyped(formName, controls) {
  for (const [name, control] of Object.entries(controls)) {
    const typed = recallDraft(`${formName}.${name}`);
    if (typed) {
      control.value = typed;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    control.addEventListener("input", () => rememberDraft(`${formName}.${name}`, control.value));
  }
  return () => Object.keys(controls).forEach((name) => rememberDraft(`${formName}.${name}`, ""));
}

/**
 * A form that stays on the page.
 * @param {string} style
 * @param {() => unknown} onSubmit
 * @param {...import("../lib/dom.js").Child} content
 */
export function form(style, onSubmit, ...content) {
  const element = h("form", style, content);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}
