// Buttons that do something slow, and the messages that they end in.

import { h, landmark } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { button } from "./forms.js";

const TOAST_MS = 4000;

/** @param {string} text */
export function announce(text) {
  const toast = h("p", "notice good", text);
  landmark("toasts").append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

/**
 * A message that stays until it is dismissed.
 * @param {string} text
 */
export function complain(text) {
  const dismiss = button("✕", () => toast.remove(), { class: "small", "aria-label": "Dismiss" });
  /** @type {HTMLElement} */
  const toast = h("p", { class: "notice bad", role: "alert" }, text, dismiss);
  landmark("toasts").replaceChildren(toast);
}

/**
 * Runs `work` with `control` marked busy.
 * @param {HTMLElement} control
 * @param {() => unknown} work
 * @param {(problem: string) => void} [report]
 */
export async function attempt(control, work, report = complain) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    const playerCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!playerCancelled) report(sentence(error));
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * @param {string} text
 * @param {() => unknown} work
 * @param {string} [style]
 */
export function actionButton(text, work, style = "primary") {
  const control = button(text, () => attempt(control, work), { class: style });
  return control;
}
