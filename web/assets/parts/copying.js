// Text to be taken elsewhere.

import { h } from "../lib/dom.js";
import { actionButton, announce } from "./actions.js";
import { field } from "./forms.js";

/**
 * @param {string} label
 * @param {string} text
 * @param {string} noun As in "Copy link".
 * @param {string} [style] Of its button.
 */
export function copyBox(label, text, noun, style) {
  const input = h("input", { readonly: true, value: text, translate: "no" });
  async function copy() {
    input.select();
    // A page that is served over plain HTTP has no clipboard.
    if (!navigator.clipboard) return announce(`The ${noun} is selected, for you to copy.`);
    await navigator.clipboard.writeText(text);
    announce(`The ${noun} is copied.`);
  }
  return h("div", "copy-box", field(label, input), actionButton(`Copy ${noun}`, copy, style));
}
