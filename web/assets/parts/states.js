// What stands in for content: loading, empty and failed.

import { h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";

/** @param {string} text */
export function loading(text = "Loading…") {
  return h("div", "state loading", h("span", "spinner"), text);
}

/**
 * @param {string} text
 * @param {...import("../lib/dom.js").Child} actions What the visitor can do about it.
 */
export function empty(text, ...actions) {
  return h("div", "state empty", h("p", "", text), actions);
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failure(error, retry) {
  return h(
    "div",
    { class: "state failed", role: "alert" },
    h("p", "", sentence(error)),
    h("button", { type: "button", onclick: retry }, "Try again"),
  );
}
